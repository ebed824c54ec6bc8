// Dates and times as Kubernetes writes them in metadata. Nothing here reads the clock.

export function isDate(text: string): boolean {
  if (!/^\d{4}-\d\d-\d\d$/.test(text)) return false;
  // A day past the month's end would roll over into the next.
  const parsed = new Date(text);
  return !Number.isNaN(parsed.getTime()) && parsed.toISOString().startsWith(text);
}

/** A timestamp of metadata as the server writes it, in whole seconds of UTC; nothing if it is not one. */
export function normalTimestamp(text: string): string | undefined {
  const [, date = "", time = "", zone = ""] =
    /^(.{10})T((?:[01]?\d|2[0-3]):\d\d:\d\d)(?:[.,]\d+)?(Z|[+-]\d\d:\d\d)$/.exec(text) ?? [];
  const parsed = new Date(`${date}T${time.padStart(8, "0")}${zone}`);
  return isDate(date) && !Number.isNaN(parsed.getTime()) ? parsed.toISOString().replace(".000", "") : undefined;
}
