import type { ReactNode } from "react";

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body style={{ maxWidth: 700, margin: "2em auto", fontFamily: "system-ui" }}>{children}</body>
    </html>
  );
}
