// Upstream: none
import type { RULE_CODES } from "../../core/catalogue/rules.js";
import type { Suggestion } from "../../core/suggest.js";

/** How many characters of an expression a message quotes. */
const EXCERPT_LENGTH = 40;

/** Why an expression does not compile. */
export class CompileProblem extends Error {
  constructor(
    readonly code: keyof typeof RULE_CODES,
    message: string,
    /** The offset in the expression's text. */
    readonly offset?: number,
    readonly fix?: string,
    /** The suggestion applies to the first occurrence of its word from the offset on. */
    readonly suggestion?: Suggestion,
  ) {
    super(message);
  }

  /** A whole sentence. `subject` names the expression, and `text` is its source. */
  describe(subject: string, text: string): string {
    const rest = text.slice(this.offset).trim().replace(/\s+/g, " ") || text.trim().slice(-EXCERPT_LENGTH);
    const excerpt = rest.length > EXCERPT_LENGTH ? `${rest.slice(0, EXCERPT_LENGTH)}...` : rest;
    const outcome = this.code === "rule-not-checked" ? "was not checked" : "does not compile";
    return `The ${subject} ${outcome}: ${this.message}, at \`${excerpt}\`.`;
  }

  /** The suggestion, with the place of its word in the expression's source. */
  suggestionIn(text: string): Suggestion | undefined {
    const offset = this.suggestion ? text.indexOf(this.suggestion.written, this.offset) : -1;
    return this.suggestion && offset >= 0 ? { ...this.suggestion, offset } : undefined;
  }
}

/** An error value of CEL, which `&&`, `||`, `all` and `exists` may absorb. */
export class EvaluationError extends Error {}

/** A crash of the server's evaluator. It fails the rule, and nothing absorbs it. */
export class Panic extends EvaluationError {}

/** A run has passed the server's cost limit. */
export class CostExceeded extends Error {}

/** The server's result for a run cannot be determined here. */
export class Undecided extends Error {}

export function fail(message: string): never {
  throw new EvaluationError(message);
}

/** The result of `work`, or the error value that it ends in. */
export function caught<Result>(work: () => Result): Result | EvaluationError {
  try {
    return work();
  } catch (error) {
    if (error instanceof EvaluationError && !(error instanceof Panic)) return error;
    throw error;
  }
}
