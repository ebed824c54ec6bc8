// Builds the source of a random zod schema, with a way to make values for it. Real zod, in `z`, says which of the calls
// exist in its release, and which values are valid.
import { FORMAT_TEXTS, PATTERNS, TEXTS } from "./texts.js";

const NUMBERS = [-5, -1, -0.5, 0, 0.5, 1, 1.5, 2, 3, 5, 10, 2 ** 31 - 1, 2 ** 31, 2 ** 32];
/** A list is not among them, since the server takes one for a string that has a format. */
const JUNK = ["a", 1, true, {}];
const NAMES = ["a", "b", "c"];
const OPTIONS = {
  datetime: ["", "", "{ offset: true }", "{ local: true }", "{ precision: 3 }", "{ precision: 0, offset: true }"],
  time: ["", "{ precision: 0 }"],
  ip: ["", '{ version: "v4" }', '{ version: "v6" }'],
  cidr: ["", '{ version: "v4" }', '{ version: "v6" }'],
};

const json = JSON.stringify;

export function randomSchema(z, major, { below, chance, pick }, side) {
  const run = (source) => new Function("z", `const schema = ${source}; schema.safeParse(1); return schema;`)(z);
  /** `stops` says that crdgen must not give a CRD for it. */
  const node = (source, sample, ...parts) => ({
    source,
    sample,
    real: run(source),
    stops: parts.some((part) => part === true || part.stops),
  });
  const then = (base, call, stops = false) => ({ ...base, ...node(base.source + call, base.sample, base, stops) });
  /** A call that this release lacks throws, and another is tried. */
  const oneOf = (...makers) => {
    for (;;) {
      try {
        return pick(makers)();
      } catch (error) {
        if (!/not a function|Cannot read|refinements|Invalid element|discriminator/.test(error.message)) throw error;
      }
    }
  };
  const withSome = (base, calls) =>
    Array.from({ length: below(3) }).reduce((inner) => oneOf(...calls.map((call) => () => then(inner, call()))), base);
  const takes = ({ real }, value) => real.safeParse(value).success;
  const mayBeAbsent = ({ real }) => z.object({ real }).safeParse({}).success;
  const validFor = (schema, tries = 5) => {
    const value = schema.sample();
    return takes(schema, value) ? value : tries > 1 ? validFor(schema, tries - 1) : undefined;
  };
  const mostlyValid = (schema) =>
    chance(0.85) ? (validFor(schema) ?? schema.sample()) : chance(0.8) ? schema.sample() : pick(JUNK);

  const string = () =>
    withSome(
      node("z.string()", () => pick(TEXTS)),
      [
        () => `.${pick(["min", "max", "length"])}(${below(4)}${pick(["", ', "message"', ', { message: "m" }'])})`,
        () => `.check(z.${pick(["minLength", "maxLength"])}(${below(4)}))`,
        () => ".nonempty()",
        () => `.regex(${pick(PATTERNS)})`,
        () => `.regex(${pick(PATTERNS)})`,
        () => `.${pick(["startsWith", "endsWith", "includes"])}(${json(pick(["a", "b", "a.", "[", "\\", "^"]))})`,
      ],
    );

  function format() {
    const name = pick(Object.keys(FORMAT_TEXTS));
    // zod 3 takes a time without seconds from 3.25 on, and a ULID in lower case.
    const texts = FORMAT_TEXTS[name].filter((text) => major === 4 || !/(?:^|T)03:04(?!:)|^01arz/.test(text));
    const start = pick(["z.string().", ["date", "datetime", "time", "duration"].includes(name) ? "z.iso." : "z."]);
    return node(
      `${start}${name}(${pick(OPTIONS[name] ?? [""])})`,
      () => pick(texts),
      major === 3 && name === "duration",
    );
  }

  const bounds = (numbers) => [
    () => `.${pick(["min", "max", "gt", "gte", "lt", "lte"])}(${pick(numbers)})`,
    () => `.${pick(["positive", "negative", "nonnegative", "nonpositive", "finite", "safe"])}()`,
    () => `.${pick(["multipleOf", "step"])}(${pick(numbers.filter((each) => each > 0))})`,
  ];
  const integer = () =>
    withSome(
      node(pick(["z.number().int()", "z.int()", "z.int32()", "z.uint32()"]), () => pick(NUMBERS)),
      bounds([-1, 0, 1, 2, 5]),
    );
  const number = () =>
    withSome(
      node(pick(["z.number()", "z.float64()"]), () => pick(NUMBERS)),
      bounds([-1, 0.5, 1, 1.5, 5]),
    );

  const choice = () =>
    node(
      pick([
        'z.enum(["b", "a"])',
        'z.nativeEnum({ A: "a", B: "ab" })',
        'z.literal("a")',
        "z.literal(1)",
        'z.enum(["a", "b", "ab"]).extract(["ab", "a"])',
        'z.enum(["a", "b"]).exclude(["a"])',
        "z.object({ a: z.string(), b: z.string() }).keyof()",
        ...(major === 4 ? ['z.literal(["a", "b"])'] : []),
      ]),
      () => pick(["a", "b", "ab", 1, "c"]),
    );

  function scalarUnion() {
    const [a, b] = pick([
      [integer, string],
      [string, choice],
      [integer, choice],
      [string, string],
    ]).map((make) => make());
    return node(
      pick([`z.union([${a.source}, ${b.source}])`, `${a.source}.or(${b.source})`, `z.union([${a.source}, z.null()])`]),
      () => pick([a, b]).sample(),
    );
  }

  function both() {
    const [a, b] = [string(), string()];
    return node(pick([`${a.source}.pipe(${b.source})`, `z.intersection(${a.source}, ${b.source})`]), a.sample);
  }

  const scalar = () =>
    oneOf(
      string,
      string,
      format,
      format,
      format,
      integer,
      number,
      choice,
      scalarUnion,
      both,
      () => node("z.boolean()", () => pick([true, false, "true"])),
      () => node(pick(["z.unknown()", "z.any()", "z.json()"]), () => pick([...JUNK, null, { a: [1] }])),
    );

  /** The server drops a null that a field does not take, and then judges the object without that field. */
  function entriesOf(fields, canDrop = mayBeAbsent) {
    return Object.entries(fields).flatMap(([name, field]) => {
      const value = chance(0.15) ? null : mostlyValid(field);
      const isDropped = value === null && !takes(field, null) && (canDrop(field) || chance(0.7));
      return isDropped || chance(mayBeAbsent(field) ? 0.4 : 0.04) ? [] : [[name, value]];
    });
  }

  function objectOf(source, fields, hasOthers, ...parts) {
    const sample = () =>
      Object.fromEntries([...entriesOf(fields), ...(hasOthers && chance(0.3) ? [["other", 1]] : [])]);
    return { ...node(source, sample, ...Object.values(fields), ...parts), fields };
  }

  const shapeOf = (fields) =>
    `{ ${Object.entries(fields)
      .map(([name, { source }]) => `${name}: ${source}`)
      .join(", ")} }`;
  const fieldsOf = (names, depth) => Object.fromEntries(names.map((name) => [name, field(depth)]));
  const plainObject = (names, depth) => {
    const fields = fieldsOf(names, depth);
    return objectOf(`z.object(${shapeOf(fields)})`, fields, false);
  };

  function object(depth) {
    const base = plainObject(NAMES.slice(below(2)), depth);
    const { source, fields } = base;
    const changed = (text, own = fields, hasOthers = false) => {
      const { shape } = run(text);
      const now = Object.entries(own).map(([name, each]) => [name, { ...each, real: shape?.[name] ?? each.real }]);
      return objectOf(text, Object.fromEntries(now), hasOthers);
    };
    const more = (names, call) => {
      const other = fieldsOf(names, depth);
      return changed(call(shapeOf(other)), { ...fields, ...other });
    };
    const { b, ...rest } = fields;
    const mask = () => pick(["", "{ b: true }"]);
    return oneOf(
      () => base,
      () => changed(`z.${pick(["strictObject", "looseObject"])}(${shapeOf(fields)})`, fields, true),
      () => changed(source + pick([".strict()", ".passthrough()", ".loose()", ".catchall(z.unknown())"]), fields, true),
      () => changed(`${source}.passthrough().strip()`),
      () => changed(`${source}.partial(${mask()})${pick(["", `.required(${mask()})`])}`),
      () => changed(`${source}.required(${mask()})`),
      () => changed(`${source}.pick({ b: true })`, { b }),
      () => changed(`${source}.omit({ b: true })`, rest),
      () => more(["d"], (shape) => `${source}.${pick(["extend", "safeExtend"])}(${shape})`),
      () => more(["d"], (shape) => `${source}.merge(z.object(${shape}))`),
      () => more(["d"], (shape) => `${source}.and(z.object(${shape}))`),
      () =>
        more(
          ["d"],
          (shape) =>
            `z.object({ ...${source}.shape, ...${shape}, e: z.${pick(["never().optional()", "undefined().optional()"])} })`,
        ),
    );
  }

  function list(depth) {
    const item = value(depth);
    const sample = () => Array.from({ length: below(4) }, () => mostlyValid(item));
    const base = (source) => node(source, sample, item);
    return oneOf(
      () =>
        withSome(base(pick([`z.array(${item.source})`, `${item.source}.array()`])), [
          () => `.${pick(["min", "max", "length"])}(${below(3)})`,
          () => ".nonempty()",
        ]),
      // zod 4 takes an absent item for an unknown one.
      () =>
        takes(item, undefined)
          ? list(depth)
          : base(
              `z.tuple([${item.source}, ${item.source}]${pick([")", `, ${item.source})`, `).rest(${item.source})`])}`,
            ),
    );
  }

  function map(depth) {
    const item = value(depth);
    const keys = pick([
      "z.string()",
      "z.string()",
      "z.string().max(1)",
      "z.string().regex(/^a/)",
      'z.enum(["a", "b"])',
    ]);
    const sample = () =>
      Object.fromEntries(
        entriesOf(Object.fromEntries(pick([[], ["a"], ["a", "b"], ["ab"]]).map((key) => [key, item])), () => true),
      );
    return node(`z.${pick(["record", "record", "partialRecord"])}(${keys}, ${item.source})`, sample, item);
  }

  function objectUnion(depth) {
    const members = ["a", "b"].map((name) => {
      const fields = {
        type: node(`z.literal("${name}")`, () => pick(NAMES)),
        [name]: (chance(0.2) ? field : value)(depth),
      };
      return objectOf(`z.strictObject(${shapeOf(fields)})`, fields, false);
    });
    const sources = `[${members.map(({ source }) => source).join(", ")}]`;
    const sample = () => (chance(0.15) ? { a: 1, b: 1, type: "a" } : pick(members).sample());
    return node(pick([`z.discriminatedUnion("type", ${sources})`, `z.union(${sources})`]), sample, ...members);
  }

  function value(depth) {
    const inner =
      depth === 0 || chance(0.55)
        ? scalar()
        : oneOf(...[object, object, list, map, objectUnion].map((make) => () => make(depth - 1)));
    if (chance(0.8)) return inner;
    const isOutput = side === "infer";
    return oneOf(
      ...[
        '.describe("It.")',
        '.meta({ title: "It", id2: 1 })',
        '.register(z.registry(), { title: "It" })',
        '.brand("B")',
        ".readonly()",
        ".optional().unwrap()",
      ].map((call) => () => then(inner, call)),
      () => node(`z.lazy(() => ${inner.source})`, inner.sample, inner),
      () =>
        chance(0.3)
          ? then(inner, pick([".refine(() => true)", ".superRefine(() => {})", ".catch(null)"]), true)
          : inner,
      () =>
        chance(0.3) ? then(inner, pick([".transform((each) => each)", ".overwrite((each) => each)"]), isOutput) : inner,
      () =>
        chance(0.3)
          ? then(string(), `.${pick(["trim", "toLowerCase", "toUpperCase", "normalize"])}()`, isOutput)
          : inner,
    );
  }

  function field(depth) {
    const inner = value(depth);
    const wrap = (base) => {
      const valid = validFor(inner);
      const fallback = (name) =>
        valid === undefined ? ".optional()" : `.${name}(${pick(["", "() => "])}(${json(valid)}))`;
      return oneOf(
        ...["optional", "nullable", "nullish", "exactOptional", "nonoptional"].map(
          (name) => () => then(base, `.${name}()`),
        ),
        ...["default", "default", "prefault"].map((name) => () => then(base, fallback(name))),
        () => then(base, valid === undefined ? "" : `.default(${json(valid)}).removeDefault()`),
      );
    };
    return Array.from({ length: below(3) }).reduce(wrap, inner);
  }

  return plainObject(["a", "b"], 2);
}
