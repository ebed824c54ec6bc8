// zod's exports and a schema's members, as the evaluator sees them. Each call is looked up in the tables of builders
// and methods.
import { isCallNode } from "../../comments/call-notes.js";
import type { TS } from "../../compiler.js";
import { fail, given, type Lazy, scalar, textOf, Unreadable, type Value } from "../../values/value.js";
import { Call } from "../call.js";
import type { Reading } from "../inference.js";
import { isSchema, valueFor } from "../parts.js";
import { resolved, type Schema } from "../schema.js";
import { BUILDERS } from "./builders.js";
import { CHECKS } from "./checks.js";
import { FORMATS } from "./formats.js";
import { METHODS } from "./methods.js";
import type { Builder, Method, ZodCall } from "./row.js";

export const ZOD_METHODS: Readonly<Record<string, Method>> = { ...CHECKS, ...FORMATS, ...METHODS };

/** The options that do not affect validation. */
const WORDING = ["message", "error", "errorMap", "required_error", "invalid_type_error", "abort", "path", "params"];

/** These hold zod's functions, beside the package itself. */
const NAMESPACES = ["z", "default", "iso", "coerce"];

const rowIn = <Row>(table: Readonly<Record<string, Row>>, name: string): Row | undefined =>
  Object.hasOwn(table, name) ? table[name] : undefined;

/** zod/mini's names for a few methods. */
const MINI_NAMES: Readonly<Record<string, string>> = { _default: "default", minimum: "gte", maximum: "lte" };

const methodNamed = (name: string): Method | undefined => rowIn(ZOD_METHODS, rowIn(MINI_NAMES, name) ?? name);

/** A message may be computed, as by a function that translates it, so only an object's keys are looked at. */
function withOptions(schema: Schema, call: Call, { arity = 0, options = [] }: Builder | Method): Schema {
  let last: Value | undefined;
  try {
    last = call.args.slice(Math.min(arity, 1)).at(-1)?.get();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
  }
  if (last?.is !== "object" || arity === Infinity) return schema;
  return [...last.properties].reduce((inner, [name, option]) => {
    if (WORDING.includes(name) || options.includes(name)) return inner;
    if (name !== "description") return call.unread(inner, `has the option ${name}, which is not read`);
    return call.attempt(inner, () => call.mark(inner, ["description", textOf(option.get())]), ["description"]);
  }, schema);
}

class Zod {
  constructor(
    private readonly reading: Reading,
    private readonly major: 3 | 4,
  ) {}

  /** `path` leads from the package to a namespace or a function. */
  exported(path: readonly string[]): Value {
    const name = path.at(-1);
    if (name === undefined || NAMESPACES.includes(name))
      return { is: "opaque", member: (member) => this.exported([...path, member]) };
    return { is: "opaque", call: (args, node) => this.valueOf(this.build(this.callOf(name, args, node), path)) };
  }

  private callOf(name: string, args: readonly Lazy[], node: TS.Node): ZodCall {
    return Object.assign(new Call(this.reading, name, args, node), { major: this.major });
  }

  private valueOf(schema: Schema): Value {
    return valueFor(schema, (own, name, node) => this.propertyOf(own, name, node) ?? this.methodOf(own, name));
  }

  private methodOf(schema: Schema, name: string): Value {
    return { is: "opaque", call: (args, node) => this.valueOf(this.apply(schema, this.callOf(name, args, node))) };
  }

  /** `shape`, `element`, `options` and `enum`. */
  private propertyOf(schema: Schema, name: string, node: TS.Node): Value | undefined {
    if (!["shape", "element", "options", "enum", "Enum", "Values"].includes(name)) return undefined;
    const { form } = resolved(schema);
    const asValue = <Part extends { get(): Schema }>(part: Part): Omit<Part, "get"> & { get(): Value } => ({
      ...part,
      get: () => this.valueOf(part.get()),
    });
    if (form.is === "object" && name === "shape") {
      // In zod too, refinements do not carry over through `.shape`.
      const baseMarkerSources = resolved(schema).markerSources.filter(
        ({ declaration }) => !isCallNode(declaration) || declaration.unread.length === 0,
      );
      return {
        is: "object",
        properties: new Map([...form.fields].map(([key, field]) => [key, { ...asValue(field), baseMarkerSources }])),
      };
    }
    if (form.is === "list" && name === "element") return form.items.map(asValue)[0]?.get();
    if (form.is !== "union") return fail();
    if (!form.named) return { is: "list", items: form.members.map(asValue) };
    const entries = [...form.named].map(([key, value]) => [key, given(node, scalar(value))] as const);
    return name === "options"
      ? { is: "list", items: entries.map(([, value]) => value) }
      : { is: "object", properties: new Map(entries) };
  }

  private build(call: ZodCall, path: readonly string[]): Schema {
    const { name } = call;
    if (path.includes("coerce"))
      return call.unread(
        this.build(call, []),
        "coerces other types, but the CRD would take only this one",
        "Remove coerce.",
        [],
      );
    const unknown = call.make({ is: "unread" });
    const builder = rowIn(BUILDERS, name);
    if (builder) return call.attempt(unknown, () => withOptions(builder.read(call), call, builder));
    if (name === "date" && !path.includes("iso"))
      return call.unread(call.makeScalar("Time"), "takes a Date, but JSON has only text", "Use an ISO datetime.", []);
    if (name === "preprocess" && call.args.length > 1)
      return call.unread(call.part(1).get(), "may take values that the CRD would refuse", "Remove it.", []);
    const method = methodNamed(name);
    const schema = method && this.receiverOf(call, method);
    return schema && !method.starts
      ? schema
      : { ...(schema ?? call.unknown(unknown)), addTo: (other) => this.apply(other, call) };
  }

  /** Reads `z.email()` as `z.string().email()`, and `z.optional(a)` as `a.optional()`. */
  private receiverOf(call: ZodCall, { starts, isCheck }: Method): Schema | undefined {
    const { name, args } = call;
    if (starts) return this.apply(call.makeScalar(starts), call);
    const isWrapper =
      !isCheck &&
      args.length > 0 &&
      !["refine", "superRefine", "describe", "meta", "transform", "overwrite"].includes(name);
    if (!isWrapper && name !== "pipe") return undefined;
    return this.apply(call.part(0).get(), Object.assign(call.after(1), { major: this.major }));
  }

  private apply(schema: Schema, call: ZodCall): Schema {
    if (call.name === "check") return call.args.reduce((inner, check) => this.applyCheck(inner, call, check), schema);
    const method = methodNamed(call.name);
    if (!method) return call.unknown(schema);
    const statedBy = [...(method.statedBy?.(schema) ?? []), ...(method.isCheck ? ["rule" as const] : [])];
    const isLate = method.isCheck && resolved(schema).changed;
    const result =
      isLate === "value"
        ? schema
        : call.attempt(schema, () => withOptions(method.read(schema, call), call, method), statedBy);
    // Under z.infer the call that changes the value is already an error, so this one is reported only under z.input.
    return isLate && this.reading.side === "input"
      ? call.unread(result, "checks a value that has been changed, but the server sees what is written")
      : result;
  }

  private applyCheck(schema: Schema, outer: ZodCall, check: Lazy): Schema {
    return outer.attempt(schema, () => {
      const value = check.get();
      const added = isSchema(value) ? value.schema.addTo?.(schema) : undefined;
      return added ?? outer.unread(schema, "runs code, which the server cannot");
    }, ["rule"]);
  }
}

const instances = new WeakMap<Reading, Partial<Record<3 | 4, Zod>>>();

/** Without a name, returns the package itself. */
export function zodExport(reading: Reading, major: 3 | 4, name: string | undefined): Value {
  const ofReading = instances.get(reading) ?? {};
  instances.set(reading, ofReading);
  return (ofReading[major] ??= new Zod(reading, major)).exported(name === undefined ? [] : [name]);
}
