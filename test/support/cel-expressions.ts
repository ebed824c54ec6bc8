// Random expressions about the schema of cel-cases.ts. In a form, <type> stands for an expression of that type.
import fc from "fast-check";

const forms = (strings) => strings.raw[0].trim().split(/\s+;\s+|\n/);

const LEAVES = {
  bool: forms`true ; false ; self.b ; has(self.absent) ; has(self.inner.s) ; has(self.labels.app) ; has(self.?inner.n)`,
  int: forms`0 ; 1 ; 2 ; -1 ; 13 ; 9223372036854775807 ; self.i ; self.inner.n ; self.ints[1] ; self.inner.a__dash__b`,
  uint: forms`0u ; 3u ; 18446744073709551615u`,
  double: forms`0.0 ; .5 ; -2.75 ; 1e21 ; 1234567.125 ; self.d`,
  string: forms`
'' ; 'a' ; ',' ; 'l' ; '12' ; 'abcdefghijk' ; ' é😀 ' ; self.s ; self.t ; self.e ; self.absent ; self.inner.s ; self.words[0]
self.labels['app'] ; self.labels.app ; self.inner.namespace ; self.inner.__namespace__ ; self.ports[0].name`,
  bytes: forms`b'' ; b'abc' ; self.blob`,
  duration: forms`self.wait ; duration('-1.5s') ; duration('100ns') ; duration('2562047h')`,
  time: forms`self.day ; self.when ; timestamp('1969-12-31T23:59:59.5Z') ; timestamp('9999-12-31T00:00:00-01:00')`,
  ints: forms`[] ; [1, 2] ; self.ints ; self.groups['g'] ; self.groups.g`,
  strings: forms`[] ; ['a', 'bb'] ; self.words ; self.set ; self.ports[0].tags`,
  map: forms`{} ; {'a': 'b'} ; self.labels`,
  ports: forms`self.ports`,
  optional: forms`optional.none() ; self.?s ; self.?absent ; self.?inner.s ; self.labels[?'app'] ; self.words[?5]`,
  dyn: forms`self.either ; null`,
  pattern: forms`'^[a-z]+$' ; 'l*' ; '\\pL|,' ; '(?i)H.' ; '\\b' ; '' ; '.'`,
  zone: forms`'UTC' ; '-08:00' ; '+05:45' ; 'Europe/Paris' ; 'Australia/Adelaide' ; '' ; 'x'`,
  url: forms`
'https://a.b:8/c%2Fd?x=1&x=%zz&y=a+b' ; '/a/é' ; '//a/b' ; 'a:b' ; '*' ; 'http://[::1' ; 'http://[fe80::1%25e]:1' ; 'http://a#b' ; 'http://u@h/%'
'http://h/p#%' ; ':a' ; 'x://' ; 'http://a%20b' ; 'http://é.com/a(b) c' ; '/?a=1;b=2&=3' ; 'a/b' ; 'http://a:/' ; 'http://a:1:2' ; 'http://a^b@c'`,
  amount: forms`
'0' ; '1' ; '-1.50' ; '+.5' ; '5.' ; '100m' ; '1Ki' ; '1.5Mi' ; '8Ei' ; '100Ti' ; '1E' ; '10E' ; '1e-12' ; '12e2' ; 'Ki' ; '-' ; '.' ; '1 '
'1ki' ; '1e' ; '9223372036854775807' ; '0.0000000001' ; '007k' ; '1n' ; '1e+2'`,
  address: forms`
'0.0.0.0' ; '127.1.2.3' ; '169.254.0.1' ; '224.0.0.9' ; '255.255.255.255' ; '10.1.2.3' ; '1.2.3' ; '::' ; '::1' ; 'ff12::1' ; 'FE80::1'
'::1.2.3.4' ; '1:0:2:3:4:5:6:7' ; '1:2:3:4:5:6:7::' ; '::ffff:102:304' ; '00001::' ; '2001:db8:0:0:1:0:0:1'`,
  range: forms`'10.0.0.0/8' ; '10.1.2.3/24' ; '0.0.0.0/0' ; '::/0' ; 'fe80::1/10' ; '1.2.3.4/032' ; '1.2.3.4' ; '::1/128'`,
  version: forms`
'1.2.3' ; '1.10.0' ; '1.2.3-a' ; '1.2.3-a.1' ; '1.2.3-1' ; '1.2.3+b.01' ; 'v1.2' ; '01.02.03' ; '1.2.00-x' ; '1-a' ; '1.2.3-' ; '1.2.x' ; '1..2' ; '1.2.-a' ; ''`,
  name: forms`
'a' ; 'a-' ; '-' ; 'A-' ; 'a.b' ; 'a/b' ; '/b' ; 'a/b/c' ; '1a' ; 'A_b' ; '' ; 'aGk=' ; 'aGk' ; '2023-02-29' ; '2024-02-29t01:02:03z' ; '/p'
'123e4567e89b12d3a456426614174000'`,
  format: forms`
dns1123Label ; dns1123Subdomain ; dns1035Label ; qualifiedName ; dns1123LabelPrefix ; dns1123SubdomainPrefix
dns1035LabelPrefix ; labelValue ; uri ; uuid ; byte ; date ; datetime`,
  order: forms`< ; <= ; > ; >= ; == ; !=`,
  sum: forms`+ ; - ; * ; /`,
  clock: forms`getFullYear ; getMonth ; getDayOfYear ; getDayOfMonth ; getDate ; getDayOfWeek ; getHours ; getMinutes ; getSeconds ; getMilliseconds`,
};

const BRANCHES = {
  bool: forms`
!(<bool>) ; (<bool> && <bool>) ; (<bool> || <bool>) ; (<bool> ? <bool> : <bool>) ; <int> <order> <int> ; <int> <order> <double>
<string> <order> <string> ; <bytes> <order> <bytes> ; <time> <order> <time> ; <duration> <order> <duration> ; <uint> <order> <int>
<dyn> <order> <int> ; <dyn> <order> <string> ; <dyn> == <dyn> ; <ints> == <ints> ; <strings> != <strings> ; <map> == <map> ; <ports> == <ports>
<optional> == <optional> ; <int> in <ints> ; <string> in <strings> ; <string> in <map> ; <string> in <dyn> ; <optional>.hasValue()
<string>.contains(<string>) ; <string>.startsWith(<string>) ; <string>.endsWith(<string>) ; <string>.matches(<pattern>) ; <dyn>.matches(<pattern>)
<ints>.all(x, x <order> <int>) ; <strings>.exists(x, x.contains(<string>)) ; <strings>.exists_one(x, x == <string>) ; <dyn>.all(x, x == <string>)
<map>.all(k, k.matches(<pattern>)) ; <map>.all(k, v, v.contains(k) || <bool>) ; <strings>.all(i, v, i < 2 && v != <string>)
<ports>.all(p, p.tags.exists(t, t != p.name)) ; <ports>.exists(p, p.name.contains(<string>) && has(p.port)) ; <ports>.all(p, p.tags.all(i, t, t.contains(t)))
self.groups.all(k, self.groups[k].all(x, <bool>)) ; <ints>.isSorted() ; <strings>.isSorted() ; sets.contains(<ints>, <ints>)
sets.equivalent(<strings>, <strings>) ; sets.intersects(<strings>, <strings>) ; type(<dyn>) == string ; isURL(<url>) ; isQuantity(<amount>)
quantity(<amount>).isInteger() ; quantity(<amount>) == quantity(<amount>) ; quantity(<amount>).add(quantity(<amount>)).isInteger()
isIP(<address>) ; ip.isCanonical(<address>) ; ip(<address>).isGlobalUnicast() ; ip(<address>).isLinkLocalMulticast() ; ip(<address>) == ip(<address>)
isCIDR(<range>) ; cidr(<range>).containsIP(<address>) ; cidr(<range>).containsCIDR(<range>) ; cidr(<range>).containsCIDR(cidr(<range>))
isSemver(<version>) ; isSemver(<version>, true) ; format.<format>().validate(<name>).hasValue() ; url(<url>) == url(<url>) ; isIP(<string>)`,
  int: forms`
(<int> <sum> <int>) ; (<int> % <int>) ; -(<int>) ; (<bool> ? <int> : <int>) ; size(<string>) ; <ints>.size() ; size(<map>) ; size(<dyn>) ; int(<double>)
int(<string>) ; int(<uint>) ; int(<time>) ; int(<duration>) ; <ints>[<int>] ; <ints>.sum() ; <ints>.max() ; <ints>.indexOf(<int>) ; <strings>.lastIndexOf(<string>)
<string>.indexOf(<string>) ; <string>.lastIndexOf(<string>) ; <string>.indexOf(<string>, <int>) ; <string>.lastIndexOf(<string>, <int>)
<time>.<clock>() ; <time>.<clock>(<zone>) ; <duration>.<clock>() ; quantity(<amount>).asInteger() ; quantity(<amount>).compareTo(quantity(<amount>))
quantity(<amount>).sub(<int>).asInteger() ; semver(<version>, true).compareTo(semver(<version>, true)) ; semver(<version>, true).patch()`,
  uint: forms`(<uint> <sum> <uint>) ; uint(<int>) ; uint(<double>) ; uint(<string>)`,
  double: forms`(<double> <sum> <double>) ; double(<int>) ; double(<string>) ; double(<uint>) ; quantity(<amount>).asApproximateFloat()`,
  string: forms`
(<string> + <string>) ; (<bool> ? <string> : <string>) ; string(<int>) ; string(<double>) ; string(<bytes>) ; string(<time>) ; string(<duration>) ; string(<dyn>)
<string>.lowerAscii() ; <string>.trim() ; <string>.charAt(<int>) ; <string>.substring(<int>) ; <string>.substring(<int>, <int>) ; <string>.find(<pattern>)
<string>.replace(<string>, <string>) ; <string>.replace(<string>, <string>, <int>) ; <strings>.join() ; <strings>.join(<string>) ; <strings>[<int>] ; <strings>.min()
<map>[<string>] ; <optional>.orValue(<string>) ; <optional>.value() ; strings.quote(<string>) ; '%s: %d'.format([<string>, <int>]) ; '%.2f %x'.format([<double>, <int>])
url(<url>).getHost() ; url(<url>).getHostname() ; url(<url>).getEscapedPath() ; url(<url>).getScheme() ; '%s'.format([url(<url>).getQuery()])
string(ip(<address>)) ; string(cidr(<range>).masked()) ; <ports>[0].name ; (<dyn> + <string>)`,
  bytes: forms`bytes(<string>) ; (<bytes> + <bytes>)`,
  duration: forms`(<duration> + <duration>) ; (<time> - <time>) ; [<duration>, <duration>].sum() ; duration(<int>)`,
  time: forms`(<time> + <duration>) ; (<time> - <duration>) ; timestamp(<int>)`,
  ints: forms`
[<int>, <int>] ; (<ints> + <ints>) ; <ints>.filter(x, x <order> <int>) ; <ints>.map(x, x + <int>) ; <strings>.map(x, <bool>, x.size())
<ints>.transformList(i, x, i * x) ; (<bool> ? <ints> : <ints>)`,
  strings: forms`
[<string>] ; [?<optional>, <string>] ; (<strings> + <strings>) ; <string>.split(<string>) ; <string>.split(<string>, <int>) ; <string>.findAll(<pattern>)
<string>.findAll(<pattern>, <int>) ; <strings>.filter(x, x != <string>) ; <strings>.map(x, x + <string>) ; <ports>.map(p, p.name) ; <map>.map(k, k) ; [<optional>].unwrapOpt()`,
  map: forms`{<string>: <string>} ; {?<string>: <optional>} ; <map>.transformMap(k, v, v + <string>) ; <map>.transformMapEntry(k, v, <bool>, {v: k})`,
  ports: forms`<ports>.filter(p, has(p.port)) ; (<ports> + <ports>)`,
  optional: forms`
optional.of(<string>) ; optional.ofNonZeroValue(<string>) ; <optional>.or(<optional>) ; <optional>.optMap(x, x + <string>) ; <strings>.first()
<map>[?<string>] ; <strings>[?<int>] ; <optional>.optFlatMap(x, <map>[?x])`,
  dyn: forms`dyn(<int>) ; dyn(<string>) ; dyn(<strings>) ; dyn(<map>) ; dyn(<double>)`,
};

export const TYPES = Object.keys(BRANCHES);

/** `count` expressions of the given types. About one in ten has a part of the wrong type. */
export function randomExpressions(types, count, seed) {
  return fc.sample(fc.noBias(fc.infiniteStream(fc.noBias(fc.nat()))), { seed, numRuns: count }).map((numbers) => {
    const pick = (choices) => choices[numbers.next().value % choices.length];
    const chance = (oneIn) => numbers.next().value % oneIn === 0;
    const write = (type, depth) => {
      const form = pick(depth > 0 && BRANCHES[type] ? BRANCHES[type] : LEAVES[type]);
      return form.replace(/<(\w+)>/g, (_, part) =>
        write(BRANCHES[part] && chance(40) ? pick(TYPES) : part, chance(2) ? 0 : depth - 1),
      );
    };
    return write(pick(types), 3);
  });
}
