// Upstream: go/src/time/format.go ParseDuration, Parse
// Upstream: kube-openapi/pkg/validation/strfmt/duration.go ParseDuration
//
// Durations and timestamps as Go reads and writes them.
import { isDate } from "../../../core/timestamp.js";
import { Duration, fitsInt, SECOND, Timestamp } from "./values.js";

export const MILLISECOND = 1_000_000n;
export const MINUTE = 60n * SECOND;
export const HOUR = 60n * MINUTE;

const UNITS = new Map(
  Object.entries({ ns: 1n, us: 1000n, µs: 1000n, μs: 1000n, ms: MILLISECOND, s: SECOND, m: MINUTE, h: HOUR }),
);

/** Parses Go's form, as in `1h30m` or `-1.5s`. */
export function parseDuration(text: string): Duration | undefined {
  const unsigned = text.replace(/^[+-]/, "");
  if (unsigned === "0") return new Duration(0n);
  let total = 0n;
  let read = 0;
  for (const [part, whole = "", fraction = "", name = ""] of unsigned.matchAll(/(\d*)(?:\.(\d*))?([^\d.]+)/gy)) {
    const unit = UNITS.get(name);
    if (unit === undefined || whole + fraction === "") return undefined;
    total += (BigInt(whole + fraction) * unit) / 10n ** BigInt(fraction.length);
    read += part.length;
  }
  const signed = text.startsWith("-") ? -total : total;
  return read > 0 && read === unsigned.length && fitsInt(signed) ? new Duration(signed) : undefined;
}

const LOOSE_UNITS: readonly (readonly [RegExp, bigint])[] = [
  [/^(ns$|nano)/i, 1n],
  [/^(us$|µs$|micro)/i, 1000n],
  [/^(ms$|milli)/i, MILLISECOND],
  [/^(s$|sec)/i, SECOND],
  [/^(m$|min)/i, MINUTE],
  [/^(hr?$|hour)/i, HOUR],
  [/^(d$|day)/i, 24n * HOUR],
  [/^(wk?$|week)/i, 7n * 24n * HOUR],
];

/** Parses a field of format `duration`, which may also be `3 days` or `1w`. */
export function parseLooseDuration(text: string): Duration | undefined {
  const exact = parseDuration(text);
  if (exact) return exact;
  const parts = [...text.matchAll(/(?<!\d)(\d+)\s*([A-Za-zµ]+)/g)].flatMap(([, count = "", name = ""]) =>
    LOOSE_UNITS.filter(([spelling]) => spelling.test(name)).map(([, unit]) => BigInt(count) * unit),
  );
  if (parts.length === 0) return undefined;
  const total = parts.reduce((a, b) => a + b);
  return new Duration(BigInt.asIntN(64, total));
}

export function parseDate(text: string): Timestamp | undefined {
  return isDate(text) ? new Timestamp(BigInt(Date.parse(text)) * MILLISECOND) : undefined;
}

const TIMESTAMP =
  /^(.{10})T([01]?\d|2[0-3]):([0-5]\d):([0-5]\d)(?:[.,](\d+))?(Z|[+-](?:[01]\d|2[0-4]):(?:[0-5]\d|60))$/;

/** Parses an RFC 3339 timestamp. */
export function parseTimestamp(text: string): Timestamp | undefined {
  const [, day = "", hours = "", minutes = "", seconds = "", fraction = "", zone = ""] = TIMESTAMP.exec(text) ?? [];
  const midnight = parseDate(day);
  if (midnight === undefined) return undefined;
  const offset = parseOffset(zone) ?? 0;
  const clock = BigInt(hours) * HOUR + (BigInt(minutes) - BigInt(offset)) * MINUTE + BigInt(seconds) * SECOND;
  return new Timestamp(midnight.nanoseconds + clock + BigInt(fraction.padEnd(9, "0").slice(0, 9)), offset);
}

/** Converts an offset such as `-05:30` to minutes. */
export function parseOffset(zone: string): number | undefined {
  const [, sign, hours, minutes] = /^([+-]?)(\d{1,4}):(\d{1,4})$/.exec(zone) ?? [];
  if (hours === undefined) return undefined;
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

/** Whole units since 1970, rounded down. */
export function sinceEpoch({ nanoseconds }: Timestamp, unit: bigint): bigint {
  return nanoseconds / unit - (nanoseconds % unit < 0n ? 1n : 0n);
}

export function showTimestamp(time: Timestamp): string {
  const seconds = sinceEpoch(time, SECOND);
  const clock = new Date((Number(seconds) + time.offset * 60) * 1000).toISOString().slice(0, -5);
  const fraction = `.${String(time.nanoseconds - seconds * SECOND).padStart(9, "0")}`.replace(/\.?0*$/, "");
  const offset = new Date(Math.abs(time.offset) * 60_000).toISOString().slice(11, 16);
  const sign = time.offset < 0 ? "-" : "+";
  return clock + fraction + (time.offset === 0 ? "Z" : sign + offset);
}

export function showDuration({ nanoseconds }: Duration): string {
  const seconds = Number(nanoseconds / SECOND) + Number(nanoseconds % SECOND) / 1e9;
  const text = String(seconds);
  return `${text.includes("e") ? seconds.toFixed(9).replace(/0+$/, "") : text}s`;
}
