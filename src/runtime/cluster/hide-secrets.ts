// Removes secrets from the server's messages. Those texts come from others, such as webhooks, so they must be searched.
import { isJsonList, isJsonObject, type JsonValue } from "../../core/json.js";
import { remembered } from "../../core/memoize.js";
import type { Schema } from "../../schema/crd.js";
import { VALIDATIONS } from "../../schema/keywords.js";
import { hasPassword, HIDDEN, secretsIn } from "../../schema/secrets.js";
import { cursorsIn } from "../../schema/walk.js";
import { ClusterError, type FieldProblem } from "./cluster-error.js";
import { fromWireJson, toWireJson } from "./wire-json.js";

/** A message may hold only a piece of a secret, so any run of this many of its characters is hidden. */
const PIECE_LENGTH = 6;

function textsIn(value: JsonValue | undefined): string[] {
  if (isJsonList(value) || isJsonObject(value)) return Object.values(value).flatMap(textsIn);
  return value === undefined || value === null ? [] : [String(value)];
}

/** A Secret's `stringData` is stored in base64, and Go quotes a text as JSON does, with or without HTML's escapes. */
function spellingsOf(text: string): string[] {
  const escaped = (plain: string): string => JSON.stringify(plain).slice(1, -1);
  const decoded = Buffer.from(text, "base64").toString();
  return [text, Buffer.from(text).toString("base64"), decoded].flatMap((each) => [
    each,
    escaped(each),
    escaped(escaped(each)),
    escaped(each).replace(/[<>&]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`),
  ]);
}

/** Returns a function that hides the secrets of the `objects` in a text, or nothing if they have none. */
export function secretHider(objects: readonly unknown[], schema?: Schema): ((text: string) => string) | undefined {
  const secrets = objects.flatMap((object) => secretsIn(fromWireJson(toWireJson(object ?? null)), schema));
  const spellings = [...new Set(secrets.flatMap(textsIn).flatMap(spellingsOf))].filter(Boolean);
  if (spellings.length === 0) return undefined;
  const short = spellings.filter(({ length }) => length < PIECE_LENGTH);
  const answers = new Map<string, boolean>();
  const isSecret = (piece: string): boolean =>
    remembered(answers, piece, () => spellings.some((each) => each.includes(piece)));

  return (text) => {
    const isHidden = new Array<boolean>(text.length).fill(false);
    const isWithinWord = (index: number): boolean => index > 0 && /^\w\w$/.test(text.slice(index - 1, index + 1));
    for (let start = 0; start < text.length; start++) {
      const end = start + PIECE_LENGTH;
      if (end <= text.length && isSecret(text.slice(start, end))) isHidden.fill(true, start, end);
      for (const word of isWithinWord(start) ? [] : short) {
        if (text.startsWith(word, start) && !isWithinWord(start + word.length))
          isHidden.fill(true, start, start + word.length);
      }
    }
    return isHidden.map((hidden, index) => (!hidden ? text[index] : isHidden[index - 1] ? "" : HIDDEN)).join("");
  };
}

function computesMessageFromPassword(schema: Schema): boolean {
  return cursorsIn(schema).some(
    ({ schema: node }) => hasPassword(node) && node[VALIDATIONS]?.some((rule) => rule.messageExpression),
  );
}

/**
 * The error without the secrets of the `objects`: the one that was sent, and the stored one if it is known. `schema`
 * says which of their fields are passwords. Any other error is given back as it is.
 */
export function withoutSecretsOf<Failure>(
  error: Failure,
  objects: readonly unknown[],
  schema?: Schema,
): Failure | ClusterError {
  if (!(error instanceof ClusterError) || error.status === undefined) return error;
  const hide = secretHider(objects, schema);
  if (!hide) return error;
  // No search can find what a messageExpression has made of a password. The schema's own messages say "in body".
  const isComputed = schema !== undefined && computesMessageFromPassword(schema);
  const hideProblem = ({ path, message }: FieldProblem): FieldProblem => ({
    path,
    message: isComputed && !message.includes(" in body ") ? message.replace(/: .*/s, `: ${HIDDEN}`) : hide(message),
  });
  const problems = error.problems.map(hideProblem);
  // An item of a list is named by its key or, in a set, by its value.
  const conflicts = error.conflicts.map((each) => ({ ...each, path: each.path.replace(/(?<==).*(?=\])/s, hide) }));
  const [subject] = problems.length > 0 ? (/^\S+ "[^"]*" is invalid: /.exec(error.message) ?? []) : [];
  const message = subject
    ? `${subject}${problems.map(({ path, message }) => `${path}: ${message}`).join("; ")}.`
    : hide(error.message);
  const { status, missing, continueToken } = error;
  return new ClusterError(error.code, message, { status, missing, continueToken, problems, conflicts });
}
