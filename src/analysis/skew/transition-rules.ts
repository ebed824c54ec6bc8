// Describes what a transition rule requires, independently of the node that has the rule.
import { childrenOf, type Expression } from "../../apiserver/cel/syntax/expression.js";
import { unescapeName } from "../../apiserver/cel/typing/field-names.js";
import { type FieldPath, showPath, startsWith } from "../../core/path.js";
import { attributesOf, parseRule } from "../diff/schema/cel/syntax-tree.js";

/** One operand of the `&&` at the top of a rule, if it reads `oldSelf`. */
export interface Transition {
  /** Equal for two transitions that require the same of the same fields. */
  readonly identity: string;
  /**
   * The fields whose old values it reads, from the root of the resource. Ancestors of another listed field are left
   * out.
   */
  readonly fields: readonly FieldPath[];
  /** `frozen`: its one field must equal the old value. `presence`: it asks only whether the fields were set. */
  readonly demand: "frozen" | "presence" | "other";
}

/** `self.a.b`, `oldSelf.a.b`, or either within `has()`. */
interface Read {
  readonly isOld: boolean;
  readonly path: FieldPath;
  readonly isTest?: boolean;
}

function readOf(node: Expression, base: FieldPath): Read | undefined {
  if (node.kind === "name")
    return /^(?:self|oldSelf)$/.test(node.name) ? { isOld: node.name === "oldSelf", path: base } : undefined;
  // Under `optionalOldSelf`, the old value is `oldSelf.value()`.
  if (node.kind === "call" && node.name === "value" && node.args[0]) return readOf(node.args[0], base);
  const owner = node.kind === "select" ? readOf(node.operand, base) : undefined;
  if (node.kind !== "select" || !owner) return undefined;
  return { isOld: owner.isOld, path: [...owner.path, unescapeName(node.field)], isTest: node.mode === "test" };
}

function readsIn(node: Expression, base: FieldPath): Read[] {
  const read = readOf(node, base);
  return read ? [read] : childrenOf<unknown>(node).flatMap((child) => readsIn(child, base));
}

const isCall = (node: Expression, name: string): boolean => node.kind === "call" && node.name === name;

function identityOf(node: Expression, base: FieldPath): string {
  const read = readOf(node, base);
  if (read) return JSON.stringify([read.isOld, read.isTest === true, showPath(read.path)]);
  const operands = childrenOf<unknown>(node).map((child) => identityOf(child, base));
  if (isCall(node, "_==_") || isCall(node, "_!=_")) operands.sort();
  return `${node.kind}${JSON.stringify(attributesOf(node))}(${operands.join()})`;
}

function operandsOf(node: Expression, operator: string): Expression[] {
  return isCall(node, operator) ? childrenOf<unknown>(node).flatMap((each) => operandsOf(each, operator)) : [node];
}

/** `self.a == oldSelf.a`, alone or after tests such as `!has(oldSelf.a) ||`. */
function freezes(node: Expression, base: FieldPath): boolean {
  const alternatives = operandsOf(node, "_||_");
  const equality = alternatives.find((each) => isCall(each, "_==_"));
  const [left, right] = equality ? childrenOf<unknown>(equality).map((side) => readOf(side, base)) : [];
  if (!left || !right || left.isTest || left.isOld === right.isOld) return false;
  const isAbsenceTest = (each: Expression): boolean => {
    const [operand] = isCall(each, "!_") ? childrenOf<unknown>(each) : [];
    const read = operand && readOf(operand, base);
    return read?.isTest === true && startsWith(left.path, read.path);
  };
  const isSameField = showPath(left.path) === showPath(right.path);
  return isSameField && alternatives.every((each) => each === equality || isAbsenceTest(each));
}

/** `base` is the field that has the rule. */
export function transitionsIn(rule: string, base: FieldPath): Transition[] {
  const tree = rule.includes("oldSelf") ? parseRule(rule) : undefined;
  return (tree ? operandsOf(tree, "_&&_") : []).flatMap((part): Transition[] => {
    const reads = readsIn(part, base);
    const old = reads.filter(({ isOld }) => isOld);
    if (old.length === 0) return [];
    const paths = old.map(({ path }) => path);
    const fields = paths.filter(
      (path) => !paths.some((other) => other.length > path.length && startsWith(other, path)),
    );
    const identity = identityOf(part, base);
    if (!freezes(part, base))
      return [{ identity, fields, demand: old.every(({ isTest }) => isTest) ? "presence" : "other" }];
    // On a parent, `self.?a == oldSelf.?a` also keeps `a` from being removed. `!has(self.a) ||` would let it go.
    const keepsField =
      fields.some(({ length }) => length > base.length) && !reads.some(({ isOld, isTest }) => isTest && !isOld);
    const kept: Transition[] = keepsField ? [{ identity: `kept ${identity}`, fields, demand: "presence" }] : [];
    return [{ identity, fields, demand: "frozen" }, ...kept];
  });
}
