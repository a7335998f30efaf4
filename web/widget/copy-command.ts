// Copies text where there is no `navigator.clipboard`, as over plain HTTP. The card uses it too.

/** The older command copies whatever its event is given. It too needs a gesture. */
export function copyByCommand(
  page: Pick<Document, "addEventListener" | "removeEventListener" | "execCommand">,
  text: string,
): boolean {
  const supply = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  page.addEventListener("copy", supply, true);
  const isCopied = page.execCommand("copy");
  page.removeEventListener("copy", supply, true);
  return isCopied;
}
