export function wholeNumber(option: string, text: string, least: number, most: number): number {
  const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
  if (value >= least && value <= most) return value;
  throw new Error(
    `${option} must be a whole number from ${least} to ${most}, but was ${JSON.stringify(text)}.`,
  );
}
