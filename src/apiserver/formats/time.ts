// Dates and durations, with the leniency that the server has for them.

export function isDate(text: string): boolean {
  if (!/^\d{4}-\d\d-\d\d$/.test(text)) return false;
  // A day past the month's end would roll over into the next.
  const parsed = new Date(text);
  return !Number.isNaN(parsed.getTime()) && parsed.toISOString().startsWith(text);
}

export function isDateTime(text: string): boolean {
  const [date = "", time = ""] = text.toLowerCase().split("t", 2);
  return isDate(date) && /^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:[^\n]\d+)?(?:z|[+-]\d\d:\d\d)$/u.test(time);
}

/** A timestamp of metadata as the server writes it, in whole seconds of UTC; nothing if it is not one. */
export function normalTimestamp(text: string): string | undefined {
  const [, date = "", time = "", zone = ""] =
    /^(.{10})T((?:[01]?\d|2[0-3]):\d\d:\d\d)(?:[.,]\d+)?(Z|[+-]\d\d:\d\d)$/.exec(text) ?? [];
  const parsed = new Date(`${date}T${time.padStart(8, "0")}${zone}`);
  return isDate(date) && !Number.isNaN(parsed.getTime()) ? parsed.toISOString().replace(".000", "") : undefined;
}

const GO_DURATION = /^[-+]?(?:0|(?:(?:\d{1,19}(?:\.\d*)?|\.\d+)(?:[nuµμm]?s|m|h))+)$/;
const COUNT_AND_WORD = /(?<!\d)(\d+)[\t\n\f\r ]*([A-Za-zµ]+)/g;
const UNIT = /^(?:(?:[nuµm]?s|m|hr?|d|wk?)$|nano|micro|milli|sec|min|hour|day|week)/i;

/** Go's form, or any text in which a count is followed by a unit, such as `3 days`. */
export function isDuration(text: string): boolean {
  if (GO_DURATION.test(text)) return true;
  const parts = [...text.matchAll(COUNT_AND_WORD)];
  return parts.every(([, count = ""]) => BigInt(count) < 2n ** 63n) && parts.some(([, , word = ""]) => UNIT.test(word));
}
