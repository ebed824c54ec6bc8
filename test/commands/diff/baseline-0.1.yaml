# The changes that crdgen diff accepts. Its flag --update-baseline writes this file.
changes:
- code: names-changed
  group: example.com
  kind: Kite
  message: names.shortNames lost k0, so "kubectl get k0" changes.
- code: scope-changed
  group: example.com
  kind: Kite
  message: The scope changed from Namespaced to Cluster.
- code: subresource-changed
  group: example.com
  kind: Kite
  message: The status subresource was removed, so writes to /status fail.
  version: v1
- code: subresource-changed
  group: example.com
  kind: Kite
  message: The specReplicasPath of the scale subresource changed from ".spec.n0" to ".spec.n1".
  version: v1
- code: selectable-field-removed
  group: example.com
  kind: Kite
  message: .spec.bound is no longer selectable.
  version: v1
- code: bound-narrowed
  group: example.com
  kind: Kite
  message: Its maxLength 100 became maxLength 64.
  path: spec.bound
  version: v1
- code: unknown-fields-dropped
  group: example.com
  kind: Kite
  message: Fields that it does not declare are now dropped.
  path: spec.closed
  version: v1
- code: condition-added
  group: example.com
  kind: Kite
  message: 'Values that were valid may fail the condition {not: {required: ["a", "b"]}}.'
  path: spec.condition
  version: v1
- code: type-narrowed
  group: example.com
  kind: Kite
  message: The type changed from any to string.
  path: spec.declared.a
  version: v1
- code: default-changed
  group: example.com
  kind: Kite
  message: The default changed from none to false.
  path: spec.default
  version: v1
- code: default-changed
  group: example.com
  kind: Kite
  message: The default.a changed from "x" to none.
  path: spec.emptied
  version: v1
- code: bound-narrowed
  group: example.com
  kind: Kite
  message: It now has minimum 1.
  path: spec.exclusive
  version: v1
- code: format-changed
  group: example.com
  kind: Kite
  message: It now has format date.
  path: spec.format
  version: v1
- code: enum-widened
  group: example.com
  kind: Kite
  message: The enum gained "b".
  path: spec.gained
  version: v1
- code: enum-narrowed
  group: example.com
  kind: Kite
  message: It is now limited to "a", "b".
  path: spec.limited
  version: v1
- code: list-type-changed
  group: example.com
  kind: Kite
  message: The list type changed from atomic to map by a.
  path: spec.list
  version: v1
- code: enum-narrowed
  group: example.com
  kind: Kite
  message: The enum lost "no".
  path: spec.lost
  version: v1
- code: map-type-changed
  group: example.com
  kind: Kite
  message: The map type changed from granular to atomic.
  path: spec.map
  version: v1
- code: type-narrowed
  group: example.com
  kind: Kite
  message: The type changed from any to object.
  path: spec.nested.a
  version: v1
- code: null-refused
  group: example.com
  kind: Kite
  message: It may no longer be null.
  path: spec.nullable
  version: v1
- code: pattern-changed
  group: example.com
  kind: Kite
  message: It now has pattern ^\d+$.
  path: spec.pattern
  version: v1
- code: field-removed
  group: example.com
  kind: Kite
  message: The field was removed.
  path: spec.removed
  version: v1
- code: required-removed
  group: example.com
  kind: Kite
  message: The field is no longer required.
  path: spec.required.a
  version: v1
- code: required-added
  group: example.com
  kind: Kite
  message: The field is now required.
  path: spec.required.b
  version: v1
- code: type-narrowed
  group: example.com
  kind: Kite
  message: The type changed from string to integer.
  path: spec.retyped
  version: v1
- code: rule-added
  group: example.com
  kind: Kite
  message: "A changed rule may refuse what was valid: self > 1, in place of self > 0"
  path: spec.rule
  version: v1
- code: version-removed
  group: example.com
  kind: Reel
  message: The unserved version was removed. A cluster may still have objects that are stored in it.
  version: v3
- code: field-removed
  group: example.com
  kind: Reel
  message: The field was removed.
  path: spec.a
  version: v2
- code: version-loses-data
  group: example.com
  kind: Reel
  message: No webhook converts, and this version prunes the field that the storage version v1 keeps, so any write through it erases it.
  path: spec.a
  version: v2
- code: version-loses-data
  group: example.com
  kind: Reel
  message: No webhook converts, and the storage version v1 prunes the field, so every write drops it.
  path: spec.b
  version: v2
- code: crd-removed
  group: example.com
  kind: Tail
  message: The CRD tails.example.com was removed.
