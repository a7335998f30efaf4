/** Built text, which esbuild inlines as a string. */
declare module "*.txt" {
  const text: string;
  export default text;
}
