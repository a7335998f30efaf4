/** `Uint8Array.prototype.toBase64` needs Safari 18.2. */
export function base64Of(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve(`${reader.result}`.replace(/^[^,]*,?/, ""));
    reader.onerror = (): void => reject(reader.error);
    // With no type, since one may hold a comma.
    reader.readAsDataURL(blob.slice());
  });
}
