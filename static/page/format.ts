export function fixed(value: number, decimals: number): string {
  return value
    .toFixed(decimals)
    .replace(/^-(?=[0.]+$)/, "")
    .replace("-", "−");
}

/** Up to four decimals, or four figures for what is very small or very large. */
export function brief(value: number): string {
  const size = Math.abs(value);
  if (size && (size < 1e-3 || size >= 1e7)) return value.toExponential(3).replaceAll("-", "−");
  return fixed(value, 4).replace(/\.?0+$/, "");
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
