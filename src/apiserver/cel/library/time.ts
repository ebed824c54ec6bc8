// Upstream: cel-go/common/stdlib/standard.go inTimeZone
import { memoizeRecent } from "../../../core/memoize.js";
import { HOUR, MILLISECOND, MINUTE, parseOffset, sinceEpoch } from "../evaluation/time-text.js";
import { SECOND, type Timestamp } from "../evaluation/values.js";
import { fail } from "../problems.js";
import { DURATION, INT, STRING, TIMESTAMP } from "../typing/types.js";
import { method, type Overload } from "./overload.js";

const DAY_MILLISECONDS = 86_400_000;
const CACHED_ZONES = 100;

const formatFor = memoizeRecent(CACHED_ZONES, (timeZone): Intl.DateTimeFormat => {
  try {
    // eslint-disable-next-line no-restricted-syntax -- The locale is fixed and the rule names the zone, so the machine's own settings play no part.
    return new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  } catch {
    return fail(`unknown time zone ${timeZone}`);
  }
});

/** A date whose UTC fields are what clocks in the zone show. */
function clockIn(time: Timestamp, zone: string): Date {
  const instant = Number(sinceEpoch(time, MILLISECOND));
  const named = (): string => /GMT([+-]\d+:\d+)/.exec(formatFor(zone).format(instant))?.[1] ?? "";
  const minutes = zone === "" ? 0 : (parseOffset(zone) ?? parseOffset(named()) ?? 0);
  return new Date(instant + minutes * 60_000);
}

const CLOCK_FIELDS: Readonly<Record<string, (clock: Date) => number>> = {
  getFullYear: (clock) => clock.getUTCFullYear(),
  getMonth: (clock) => clock.getUTCMonth(),
  getDayOfYear: (clock) => (clock.getTime() - new Date(clock).setUTCMonth(0, 1)) / DAY_MILLISECONDS,
  getDayOfMonth: (clock) => clock.getUTCDate() - 1,
  getDate: (clock) => clock.getUTCDate(),
  getDayOfWeek: (clock) => clock.getUTCDay(),
  getHours: (clock) => clock.getUTCHours(),
  getMinutes: (clock) => clock.getUTCMinutes(),
  getSeconds: (clock) => clock.getUTCSeconds(),
  getMilliseconds: (clock) => clock.getUTCMilliseconds(),
};

const DURATION_UNITS = { getHours: HOUR, getMinutes: MINUTE, getSeconds: SECOND, getMilliseconds: MILLISECOND };

export const TIME_FUNCTIONS: readonly Overload[] = [
  ...Object.entries(CLOCK_FIELDS).flatMap(([name, read]) => [
    method(name, [TIMESTAMP], INT, (time) => BigInt(read(clockIn(time, "")))),
    method(name, [TIMESTAMP, STRING], INT, (time, zone) => BigInt(read(clockIn(time, zone)))),
  ]),
  ...Object.entries(DURATION_UNITS).map(([name, unit]) =>
    method(name, [DURATION], INT, ({ nanoseconds }) => nanoseconds / unit),
  ),
];
