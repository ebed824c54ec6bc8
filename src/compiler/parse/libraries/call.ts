// One call of a library's function or method: its arguments, and the ways in which it can add to a schema.
import { collectInto, type Diagnostic } from "../../../core/diagnostic.js";
import type { JsonValue } from "../../../core/json.js";
import type { Location } from "../../../core/location.js";
import { writtenAs } from "../../markers/constants.js";
import { readMarker } from "../../markers/marker.js";
import type { MarkerName } from "../../markers/table.js";
import type { ScalarName } from "../../model/api.js";
import { type TS, ts } from "../compiler.js";
import type { MarkerSource } from "../shapes/shape.js";
import {
  fail,
  itemsOf,
  jsonOf,
  type Lazy,
  propertiesOf,
  type Scalar,
  scalarOf,
  Unreadable,
  type Value,
} from "../values/value.js";
import { markerSourceOf } from "./call-source.js";
import type { Reading } from "./inference.js";
import { partOf } from "./parts.js";
import { type Field, type Form, type Part, type Schema, schemaOf, withMarkerSource } from "./schema.js";

/** A marker without a value has `undefined`. */
export type Markers = readonly (readonly [MarkerName, JsonValue | undefined])[];

/** A field as a schema's `shape` has it. */
export interface ShapeField extends Lazy {
  readonly baseMarkerSources?: readonly MarkerSource[];
}

const RULE_FIX = "State it in a @rule on this declaration.";

export class Call {
  /** The function's name. */
  readonly node: TS.Node;
  readonly spelling: string;

  constructor(
    readonly reading: Reading,
    readonly name: string,
    readonly args: readonly Lazy[],
    private readonly whole: TS.Node,
  ) {
    const callee = ts.isCallExpression(whole) ? whole.expression : whole;
    this.node = ts.isPropertyAccessExpression(callee) ? callee.name : callee;
    this.spelling = `${name}()`;
  }

  /** From the name to the closing parenthesis. */
  get at(): Location {
    return this.reading.run.sources.locateRange(this.node.getSourceFile(), this.node.getStart(), this.whole.end);
  }

  /** The same call without its first `count` arguments. */
  after(count: number): Call {
    return new Call(this.reading, this.name, this.args.slice(count), this.whole);
  }

  value(index: number): Value {
    return (this.args[index] ?? fail("is missing")).get();
  }

  json(index: number): JsonValue {
    return jsonOf(this.value(index));
  }

  scalar(index: number): Scalar {
    return scalarOf(this.value(index));
  }

  text(index: number): string {
    const value = this.scalar(index);
    return typeof value === "string" ? value : fail("is not a string");
  }

  part(index: number): Part {
    return partOf(this.reading, this.args[index] ?? fail("is missing"));
  }

  parts(index: number): Part[] {
    return itemsOf(this.value(index)).map((item) => partOf(this.reading, item));
  }

  fields(index: number): Map<string, Field> {
    const entries = [...propertiesOf(this.value(index))];
    return new Map(
      entries.map(([name, each]) => [name, { ...partOf(this.reading, each), declaration: each.declaration }]),
    );
  }

  make(form: Form): Schema {
    return schemaOf(form, this.node);
  }

  makeScalar(name: ScalarName): Schema {
    return this.make({ is: "scalar", name });
  }

  /** `place` is where the markers are written, if that is in the arguments. */
  markerSource(markers: Markers, place?: TS.Node): MarkerSource {
    const diagnostics: Diagnostic[] = [];
    const at = place ? this.reading.run.sources.locate(place) : this.at;
    const use = { spelling: this.spelling, through: [], weak: false, at };
    const read = markers.flatMap(([name, value]) =>
      readMarker(name, value === undefined ? undefined : writtenAs(value), use, collectInto(diagnostics)),
    );
    return markerSourceOf(this.node, { markers: read }, diagnostics, []);
  }

  mark(schema: Schema, ...markers: Markers): Schema {
    return withMarkerSource(schema, this.markerSource(markers));
  }

  /** `problem` finishes a sentence that starts with the call. */
  unread(schema: Schema, problem: string, fix = RULE_FIX, statedBy: readonly MarkerName[] = ["rule"]): Schema {
    const unread = { message: `${this.spelling} ${problem}.`, fix, at: this.at, statedBy };
    return withMarkerSource(schema, markerSourceOf(this.node, { markers: [] }, [], [unread]));
  }

  /** Returns the result of `read`. If an argument is unreadable, returns `otherwise` with that error attached. */
  attempt(otherwise: Schema, read: () => Schema, statedBy: readonly MarkerName[] = []): Schema {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const [tag] = statedBy;
      const fix = tag ? `Write a constant, or state it in a @${tag} on this declaration.` : "Write the argument out.";
      return this.unread(otherwise, `is not read: its argument ${error.message}`, fix, statedBy);
    }
  }

  /** Marks a call that crdgen does not know. If it may add or change fields, no rule can replace it. */
  unknown(schema: Schema): Schema {
    const problem = "is not a call that crdgen reads";
    return ["object", "unread", "union", "lazy"].includes(schema.form.is)
      ? this.unread(schema, problem, "Build the schema from the calls that the manual lists.", [])
      : this.unread(schema, problem, "If it checks anything, state that in a @rule on this declaration.");
  }

  /**
   * The fields at `index` may come from another schema's `.shape`. That schema's own markers are recorded as dropped.
   */
  withoutBases(schema: Schema, index: number): Schema {
    const fields = this.args.length > index ? [...propertiesOf(this.value(index)).values()] : [];
    const bases = new Set(fields.flatMap((field) => (field as ShapeField).baseMarkerSources ?? []));
    return {
      ...schema,
      markerSources: [
        ...[...bases].map((markerSource): MarkerSource => ({ ...markerSource, role: "dropped" })),
        ...schema.markerSources,
      ],
    };
  }
}
