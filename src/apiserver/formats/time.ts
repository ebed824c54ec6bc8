// Upstream: kube-openapi/pkg/validation/strfmt/time.go IsDateTime
// Upstream: kube-openapi/pkg/validation/strfmt/duration.go IsDuration
//
// Checks dates and durations as leniently as the server does.
import { isDate } from "../../core/timestamp.js";

export function isDateTime(text: string): boolean {
  const [date = "", time = ""] = text.toLowerCase().split("t", 2);
  return isDate(date) && /^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:[^\n]\d+)?(?:z|[+-]\d\d:\d\d)$/u.test(time);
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
