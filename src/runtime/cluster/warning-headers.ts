/** A code, an agent, a quoted text and perhaps a quoted date. A gateway may join several with commas. */
const WARNING = /[\s,]*(\d{3}) \S+ "((?:[^"\\]|\\.)*)"(?: +"[^"]*")?/gy;

/** The API server's code. The others are those of HTTP caches. */
const PERSISTENT_WARNING = "299";

/** The texts of a response's Warning headers. As in client-go, one with a control character is dropped. */
export function warningsIn(rawHeaders: readonly string[]): string[] {
  // Each name is followed by its value.
  return rawHeaders
    .filter((_value, index) => index % 2 === 1 && rawHeaders[index - 1]?.toLowerCase() === "warning")
    .flatMap((header) => [...Buffer.from(header, "latin1").toString().matchAll(WARNING)])
    .flatMap(([, code, text]) => (code === PERSISTENT_WARNING && text ? [text.replace(/\\(.)/g, "$1")] : []))
    .filter((text) => !/\p{Cc}/u.test(text));
}
