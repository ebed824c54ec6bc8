// Unquoted YAML scalars as kubectl reads them, which is neither YAML 1.1 nor 1.2: `on` is a boolean and `0777` is
// 511, but `1:30` and `2001-01-01` are text.
import { type JsonValue, narrowInteger } from "../../core/json.js";

const NULL = /^(?:~|null|Null|NULL|)$/;
const TRUE = /^(?:y|Y|yes|Yes|YES|on|On|ON|true|True|TRUE)$/;
const FALSE = /^(?:n|N|no|No|NO|off|Off|OFF|false|False|FALSE)$/;
const INTEGER = /^([-+]?)(0[xX][\da-fA-F]+|0[bB][01]+|0[oO]?[0-7]+|0|[1-9]\d*)$/;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;

export const NOT_FINITE = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;

/** A whole float is an integer by the time that it reaches the server, because kubectl sends 2.0 as 2. */
export function kubectlScalar(text: string): JsonValue {
  if (NULL.test(text)) return null;
  if (TRUE.test(text)) return true;
  if (FALSE.test(text)) return false;
  if (!/^[-+.\d]/.test(text)) return text;
  const digits = text.startsWith(".") ? text.replace(/(?<=\d)_(?=\d)/g, "") : text.replaceAll("_", "");
  const [, sign, magnitude] = INTEGER.exec(digits) ?? [];
  const integer =
    magnitude === undefined ? undefined : BigInt(magnitude.replace(/^0(?=\d)/, "0o")) * (sign === "-" ? -1n : 1n);
  if (integer !== undefined && integer >= -(2n ** 63n) && integer < 2n ** 64n) return narrowInteger(integer);
  const float = FLOAT.test(digits) ? Number(digits) : NaN;
  if (!Number.isFinite(float)) return text;
  // kubectl prints a large float with the fewest digits that identify it, and pads them with zeros.
  return Number.isInteger(float) && Math.abs(float) < 2 ** 63 ? narrowInteger(BigInt(String(float))) : float;
}
