// Values to try on a type: some that tsc's view of it suggests, and near misses of those.
import ts from "typescript";

const SCALARS = ["s", "red", "Green", "blue", "on", "gone", "lost", "2Gi", 1, 3, 4, true, false];
const SAMPLES = 4;
const NEAR_MISSES = 24;

const { TypeFlags } = ts;
const partsOf = (type) => (type.isIntersection() ? type.types : [type]);
const isObject = (value) => typeof value === "object" && value !== null;

function sampleText(type) {
  const templates = partsOf(type).filter(({ flags }) => flags & TypeFlags.TemplateLiteral);
  return templates.map(({ texts }) => texts.join("1")).join("") || "s";
}

function sample(checker, type, random) {
  const of = (inner) => sample(checker, inner, random);
  if (type.isUnion()) {
    const members = type.types.filter(({ flags }) => !(flags & TypeFlags.Undefined));
    const member = random.pick(members);
    // Beside a string, a number must be whole.
    return member.flags & TypeFlags.Number && members.length > 1 ? 3 : of(member);
  }
  const has = (flags) => partsOf(type).find((part) => part.flags & flags);
  if (has(TypeFlags.Null)) return null;
  if (has(TypeFlags.BooleanLiteral)) return checker.typeToString(has(TypeFlags.BooleanLiteral)) === "true";
  if (has(TypeFlags.Literal)) return has(TypeFlags.Literal).value;
  if (has(TypeFlags.StringLike)) return sampleText(type);
  if (has(TypeFlags.NumberLike)) return type.flags & TypeFlags.Number ? 1.5 : 3;
  if (has(TypeFlags.Unknown | TypeFlags.Any)) return random.pick(["s", { any: [1] }]);
  if (has(TypeFlags.Never | TypeFlags.Undefined)) return undefined;
  if (checker.isArrayLikeType(type)) {
    const length = checker.isTupleType(type) ? type.target.minLength || 1 : 1;
    return Array.from({ length }, () => of(type.getNumberIndexType()));
  }
  const fields = type
    .getProperties()
    .filter(({ flags }) => !(flags & ts.SymbolFlags.Optional) || random.chance(0.8))
    .map((property) => [property.name, of(checker.getTypeOfSymbol(property))]);
  const entries = checker
    .getIndexInfosOfType(type)
    .filter(({ keyType }) => !(keyType.flags & (TypeFlags.ESSymbol | TypeFlags.Number)))
    .map(({ keyType, type: values }) => [sampleText(keyType), of(values)]);
  return Object.fromEntries([...fields, ...entries].filter(([, value]) => value !== undefined));
}

/** The value without one of the words that tags ask for, for each such word in it. */
function withoutTags(value) {
  const text = JSON.stringify(value);
  return [...text.matchAll(/t\d+_/g)].map(({ 0: word, index }) =>
    JSON.parse(text.slice(0, index) + text.slice(index + word.length)),
  );
}

/** Values that differ from this one in one place. */
function nearMisses(value, replacements, random, others) {
  const own = [random.pick(replacements), random.pick(replacements)];
  if (!isObject(value)) return own;
  const inside = (key) => nearMisses(value[key], replacements, random, others);
  if (Array.isArray(value))
    return [
      ...own,
      value.slice(1),
      [...value, ...value.slice(0, 1)],
      ...(value.length > 0 ? inside(0).map((item) => value.with(0, item)) : []),
    ];
  const keys = Object.keys(value);
  const [foreignKey, foreignValue] = random.pick(others);
  return [
    ...own,
    // It may land in a map of int-or-strings, where a number must be whole.
    { ...value, [foreignKey]: foreignValue === 1.5 ? 3 : foreignValue },
    { ...value, stranger: value[keys[0]] ?? "s" },
    ...keys.map((key) => ({ ...value, [key]: undefined })),
    ...keys.flatMap((key) => inside(key).map((each) => ({ ...value, [key]: each }))),
  ];
}

const entriesIn = (value) =>
  isObject(value)
    ? Object.entries(value).flatMap((entry) => [...(Array.isArray(value) ? [] : [entry]), ...entriesIn(entry[1])])
    : [];

/** Values for the `spec` of the Kite in this file. */
export function valuesFor(program, kindFile, mayBeNull, random) {
  const checker = program.getTypeChecker();
  const kind = checker.tryGetMemberInModuleExports(
    "Kite",
    checker.getSymbolAtLocation(program.getSourceFile(kindFile)),
  );
  const spec = checker.getTypeOfSymbol(checker.getDeclaredTypeOfSymbol(kind).getProperty("spec"));
  const samples = Array.from({ length: SAMPLES }, () => sample(checker, spec, random));
  const replacements = [...SCALARS, [], {}, ...(mayBeNull ? [null, null] : [])];
  const others = samples.flatMap(entriesIn);
  const misses = samples
    .flatMap(({ value }) => nearMisses(value, replacements, random, others))
    .map((value) => ({ value }));
  const chosen = Array.from({ length: NEAR_MISSES }, () => random.pick(misses));
  const texts = [...samples, ...samples.flatMap(withoutTags), ...chosen].map((each) => JSON.stringify(each));
  return [...new Set(texts)].map((text) => JSON.parse(text));
}
