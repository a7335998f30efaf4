// Notes the frames that the page's policy refuses, as evidence for `diagnose.ts`.

/** The addresses, or for another origin only the origins, that this page's policy would not frame. */
export const refused = new Set<string>();

function noteRefusal({ effectiveDirective, blockedURI, disposition }: SecurityPolicyViolationEvent): void {
  if (effectiveDirective === "frame-src" && disposition === "enforce") refused.add(blockedURI);
}

/** Must come before a frame page is asked for. */
export function watchRefusals(): void {
  document.addEventListener("securitypolicyviolation", noteRefusal);
}
