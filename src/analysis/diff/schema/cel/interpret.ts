// Evaluates a typed rule over what is known of every old object. It mirrors apiserver/cel/evaluation/evaluate.ts.
import { evaluateConstant } from "../../../../apiserver/cel/evaluation/evaluate.js";
import { Optional } from "../../../../apiserver/cel/evaluation/values.js";
import { overloadsOf } from "../../../../apiserver/cel/library/index.js";
import type { OfKind } from "../../../../apiserver/cel/syntax/expression.js";
import type { Typed } from "../../../../apiserver/cel/typing/checker.js";
import { BOOL, isOptional } from "../../../../apiserver/cel/typing/types.js";
import { DEFAULT_RELEASE } from "../../../../core/release.js";
import { type AbstractValue, FAILED, strictly } from "./abstract-value.js";
import { compareIntervals } from "./intervals.js";
import { evaluateLoop, type Frame, withVariables } from "./loops.js";
import type { AccessMode } from "./old-data.js";
import { applyCall, isConstant, literal, unknown } from "./operations.js";
import { keyOf } from "./syntax-tree.js";

type Call = OfKind<Typed, "call">;

/** The result is true, false, failed, or awaits an answer. */
export function evaluateTest(node: Typed, frame: Frame): AbstractValue {
  const { data } = frame;
  const result = data.asConstant(evaluate(node, frame));
  if (result.fails || result.awaits || typeof result.value === "boolean") return result;
  return isConstant(result) ? FAILED : unknown(data, data.assumed.terms.of("as bool", result.term), BOOL);
}

function evaluate(node: Typed, frame: Frame): AbstractValue {
  const { terms, proof } = frame.data.assumed;
  proof.step();
  if (node.constant !== undefined) return terms.constant(node.constant, terms.of("constant", keyOf(node)));
  switch (node.kind) {
    case "literal":
      return terms.constant(node.value, terms.of("constant", keyOf(node)));
    case "name":
      return frame.variables.get(node.name) ?? FAILED;
    case "select": {
      const owner = evaluate(node.operand, frame);
      if (node.mode !== "test" || !isOptional(node.operand.type)) {
        return access(node, owner, terms.constant(node.field, 0), node.mode, frame);
      }
      // The server's result for has() on an optional depends on the context, so it is treated as unknown.
      const term = terms.of("has", owner.term, node.field);
      return strictly(term, [owner], () => unknown(frame.data, term, BOOL));
    }
    case "call":
      return evaluateCall(node, frame);
    case "list":
    case "map":
      return evaluateCollection(node, frame);
    case "loop":
      return evaluateLoop(node, frame, evaluate);
    case "let": {
      const value = evaluate(node.value, frame);
      const body = evaluate(node.body, withVariables(frame, [node.name, value]));
      return strictly(terms.of("unless failing", body.term, value.term), [value], () => body);
    }
  }
}

function evaluateCollection(node: OfKind<Typed, "list" | "map">, frame: Frame): AbstractValue {
  const { data } = frame;
  const members = node.kind === "list" ? node.items : node.entries;
  const keys = node.kind === "map" ? node.entries.map(({ key }) => evaluate(key, frame)) : [];
  const values = members.map(({ value }) => evaluate(value, frame));
  const all = [...keys, ...values];
  const flags = members.map(({ optional }) => optional);
  const term = data.assumed.terms.of(node.kind, flags.join(), ...all.map((each) => each.term));
  const result = strictly(term, all, () => {
    if (!all.every(isConstant)) return flags.includes(true) ? unknown(data, term, node.type) : { term, isTyped: true };
    const entries = members.map(({ optional }, index) => ({
      optional,
      key: literal(keys[index] ?? FAILED),
      value: literal(values[index] as AbstractValue),
    }));
    return data.computed(term, () =>
      evaluateConstant(node.kind === "list" ? { ...node, items: entries } : { ...node, entries }),
    );
  });
  return node.kind === "list" && !flags.includes(true) && !result.fails ? { ...result, items: values } : result;
}

function access(node: Typed, owner: AbstractValue, key: AbstractValue, mode: AccessMode, frame: Frame): AbstractValue {
  const { data } = frame;
  const term = data.assumed.terms.of("access", mode, owner.term, key.term);
  const ofData = data.access(owner, key, mode);
  if (ofData) return ofData;
  return strictly(term, [owner, key], () => {
    if (owner.content) return access(node, owner.content, key, "optional", frame);
    if (!isConstant(owner) || !isConstant(key)) return unknown(data, term, node.type);
    const [operand, { offset, type }] = [literal(owner), node];
    const whole: Typed =
      typeof key.value === "string"
        ? { kind: "select", operand, field: key.value, mode, offset, type }
        : {
            kind: "call",
            name: mode === "plain" ? "_[_]" : "_[?_]",
            isMethod: false,
            args: [operand, literal(key)],
            offset,
            type,
          };
    return data.computed(term, () => evaluateConstant(whole));
  });
}

function evaluateCall(node: Call, frame: Frame): AbstractValue {
  const { data } = frame;
  const { terms } = data.assumed;
  const { name, args } = node;
  const [first, second, third] = args as [Typed, Typed, Typed];
  switch (name) {
    case "_&&_":
    case "_||_": {
      const left = evaluateTest(first, frame);
      if (left.value === (name === "_||_")) return left;
      return terms.logic(name === "_||_" ? "||" : "&&", left, evaluateTest(second, frame));
    }
    case "!_":
      return terms.not(evaluateTest(first, frame));
    case "_?_:_": {
      const { term, value, fails, awaits } = evaluateTest(first, frame);
      if (!awaits) return fails ? FAILED : evaluate(value ? second : third, frame);
      return { term: terms.of("?:", term, evaluate(second, frame).term, evaluate(third, frame).term), awaits };
    }
    case "_[_]":
    case "_[?_]": {
      const key = data.asConstant(evaluate(second, frame));
      return access(node, evaluate(first, frame), key, name === "_[_]" ? "plain" : "optional", frame);
    }
    case "or":
    case "orValue": {
      const [optional, fallback] = [evaluate(first, frame), evaluate(second, frame)];
      const term = terms.of(name, optional.term, fallback.term);
      const { value, content } = optional;
      return strictly(term, [optional], () => {
        if (!content && !(value instanceof Optional)) return unknown(data, term, node.type);
        const held =
          value instanceof Optional && value.value !== undefined ? terms.constant(value.value, term) : content;
        return held ? (name === "or" ? optional : held) : fallback;
      });
    }
    case "_!=_":
      return terms.not(evaluateCall(respelt(node, "_==_", args), frame));
    case "_>_":
    case "_>=_":
      return evaluateCall(respelt(node, name.replace(">", "<"), args.toReversed()), frame);
    default: {
      const isOrder = name === "_<_" || name === "_<=_";
      const decided = isOrder ? compareIntervals(name, args, frame, evaluate) : undefined;
      return (
        decided ??
        applyCall(
          data,
          node,
          args.map((each) => evaluate(each, frame)),
        )
      );
    }
  }
}

/** Each comparison becomes `==`, `<` or `<=`, so that two spellings of it get one term. */
function respelt(node: Call, name: string, args: readonly Typed[]): Call {
  return { ...node, name, args, overloads: overloadsOf(name, DEFAULT_RELEASE) };
}
