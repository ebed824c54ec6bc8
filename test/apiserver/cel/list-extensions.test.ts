import { expect, test } from "vitest";
import { checkRules } from "../../../src/apiserver/cel/check-rules.js";
import { Compiler } from "../../../src/apiserver/cel/compile.js";
import { estimateCost } from "../../../src/apiserver/cel/cost/estimate.js";
import { runRules } from "../../../src/apiserver/cel/run-rules.js";
import { Declared } from "../../../src/apiserver/cel/typing/schema-types.js";
import { rootCursor } from "../../../src/schema/walk.js";
import { SCHEMA, VALUE, withRules } from "../../support/cel-cases.js";

const release = "1.35";
const run = (rule, budget) =>
  runRules(withRules(SCHEMA, rule), { spec: VALUE }, undefined, {
    isResourceRoot: true,
    ratchet: false,
    release,
    budget,
  });

test.for([
  "self.ints.sort() == [1, 2, 3, 3] && self.words.sort() == ['a', 'b', 'ccc']",
  "self.ports.sortBy(p, p.name).map(p, p.name) == ['dns', 'http']",
  "self.words.sortBy(w, w.size()) == self.words",
  "self.ints.distinct() == [3, 1, 2] && [dyn(1), dyn(1.0), dyn('1')].distinct().size() == 2",
  "self.ints.reverse() == [3, 2, 1, 3]",
  "self.ints.slice(1, 3) == [1, 2] && self.ints.slice(4, 4) == []",
  "self.ports.map(p, p.tags).flatten() == ['a', 'b'] && [dyn(1), dyn([2])].flatten() == [1, 2]",
  "[[[1]], [[2]]].flatten(2) == [1, 2] && [[1]].flatten(0) == [[1]]",
  "lists.range(3) == [0, 1, 2] && lists.range(-1) == []",
])("%s holds", (rule) => {
  expect([...checkRules(withRules(SCHEMA, rule), { release }), ...run(rule)]).toEqual([]);
});

test.for([
  ["self.ints.slice(2, 9) == []", "cannot slice(2, 9) a list of 4"],
  ["[[1]].flatten(-1) == []", "no negative depth"],
  ["[dyn(1), dyn('a')].sort() == []", "must have one type"],
  ["lists.range(9000000000000) == []", "the cost of one rule passed"],
  ["lists.range(13).sortBy(x, x % 2)[0] == 0", "a rule was not run, because it sorts different items"],
])("%s fails", ([rule, message]) => {
  expect(run(rule)).toMatchObject([{ message: expect.stringContaining(message) }]);
});

test.for([
  ["self.ports.sort() == []", "rule-type", "there is no list(object).sort()"],
  ["self.ports.sortBy(p, p.tags) == []", "rule-type", "a key that can be ordered is needed"],
  ["self.ports.sortBy(1) == []", "rule-syntax", "sortBy() has the wrong arguments"],
  ["self.ints.flatten() == []", "rule-type", "there is no list(int).flatten()"],
  ["lists.range(self.i).size() > 0", "rule-cost", "more than a billion times"],
])("%s is refused", ([rule, code, message]) => {
  expect(checkRules(withRules(SCHEMA, rule), { release })).toMatchObject([
    { code, message: expect.stringContaining(message) },
  ]);
});

// Reading the field costs 2, size() 1, the comparison 1, and the call 11 before its work.
test.for([
  ["self.ints.sort()", 15 + 2 * 10 * 10, 15 + 2 * 4 * 4],
  ["self.words.sort()", 15 + 76, 15 + 18],
  ["self.ints.distinct()", 15 + 2 * 10 * 10, 15 + 2 * 4 * 4],
  ["self.ints.reverse()", 15 + 10, 15 + 4],
  ["self.ints.slice(1, 3)", 15 + 2, 15 + 2],
  ["self.ints.flatten(3)", 15 + 3 * 10, 15 + 3 * 4],
  ["lists.range(7)", 13 + 7, 13 + 7],
])("%s is estimated at %i and charged %i", ([list, estimate, charge]) => {
  const rule = `${list}.size() > 0`;
  const self = Declared.of(rootCursor(SCHEMA));
  expect(estimateCost(new Compiler(release).compile(rule, "rule", self).program.tree, self, release)).toBe(estimate);
  const budget = { remaining: 1000 };
  run(rule, budget);
  expect(1000 - budget.remaining).toBe(charge);
});
