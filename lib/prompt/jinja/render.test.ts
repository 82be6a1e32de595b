import { expect, test } from "vitest";
import { parseStrict } from "@/lib/json/source";
import { renderJinja } from "./render";
import { fromJson } from "./values";

const DATA = String.raw`{"b":1.0,"a":[null,true,"it's\n"],"items":{"é":1e21}}`;

function render(source) {
  const data = fromJson(parseStrict(DATA).source, { origin: "calls" });
  return renderJinja(source, { variables: { data }, inputLength: 0, now: new Date(2026, 2, 5, 9, 7) }).value;
}

test.each([
  ["{{ data }}", String.raw`{'b': 1.0, 'a': [None, True, "it's\n"], 'items': {'é': 1e+21}}`],
  ["{{ data['items'] | tojson }} {{ data['items'] | tojson(ensure_ascii=true) }}", '{"é": 1e+21} {"\\u00e9": 1e+21}'],
  ["{{ {'b': [], 'a': [1]} | tojson(indent=1, sort_keys=true) }}", '{\n "a": [\n  1\n ],\n "b": []\n}'],
  ["{{ [1, {'a': 2}] | tojson(separators=(',', ':')) }}", '[1,{"a":2}]'],
  ["{{ none }}|{{ nothing }}|{{ 1 == 1 }}|{{ 1 ~ none }}", "None||True|1None"],
  ["{{ '1' == 1 }} {{ [1] == [1] }} {{ none == nothing }} {{ none in [1] }}", "False True False False"],
  ["{% for key, _ in data.items() %}{{ key }},{% endfor %}", "b,a,items,"],
  ["{{ '\\n a\\n'.strip('\\n') }}|{{ 'xax'.lstrip('x') }}|{{ '😀é' | length }}", " a|ax|2"],
  ["{% for i in range(3) %}{{ i }}{% if i == 1 %}{% continue %}{% endif %},{% endfor %}", "0,12,"],
  ["{% for i in range(2) %}{{ seen }}{% set seen = 'x' %}{% endfor %}", ""],
  ["{{ false is sameas false }} {{ 0 is not sameas false }} {{ 4 is divisibleby(2) }}", "True True True"],
  ["{{ dict({'a': 1}, b=2) }} {{ ['a', 'A', 'b'] | unique | map('upper') | list }}", "{'a': 1, 'b': 2} ['A', 'B']"],
  ["{{ [3, 1, 2] | reject('eq', 3) | max }} {{ '-' * 3 }} {{ '%s!' % 'a' }} {{ '{}?'.format(1) }}", "2 --- a! 1?"],
  ["{{ 'a\\n\\nb' | indent(2, true) }}", "  a\n\n  b"],
  ["{{ strftime_now('%A %-d %b %Y, %H:%M') }}", "Thursday 5 Mar 2026, 09:07"],
  ["{% generation %}\r\n  a\r\n  {% endgeneration %}\r\nb\n", "  a\nb"],
])("%s renders as in Python", (source, expected) => {
  expect(render(source)).toBe(expected);
});

const doubling = (first, step) =>
  `{% set ns = namespace(x=${first}) %}{% for i in range(99) %}{% set ns.x = ${step} %}{% endfor %}{{ ns.x }}`;

test.each([
  ["{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", /stopped: .*may never end/],
  ["{% set all = range(99999) %}{% for a in all %}{% for b in all %}{% endfor %}{% endfor %}", /stopped: .*steps/],
  ["{{ range(10 ** 12) }}", /stopped: .*range of more than 100,000/],
  ["{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", /stopped: it calls itself/],
  ["{{ 'x' * 10 ** 9 }}", /stopped: it writes more than 4,000,000/],
  ["{{ [1] * 10 ** 9 }}", /stopped: it makes far more/],
  ["{{ [1] | tojson(indent=10 ** 9) }}", /stopped: it writes more/],
  ["{% for i in range(9999) %}{{ 'x' * 9999 }}{% endfor %}", /stopped: it writes more/],
  [doubling("'x'", "ns.x ~ ns.x"), /stopped: it writes more/],
  [doubling("'xx'", "ns.x.replace('x', ns.x)"), /stopped: it writes more/],
  [doubling("[1]", "ns.x + ns.x"), /stopped: it makes far more/],
  [doubling("[1]", "[ns.x, ns.x]"), /stopped: it writes more/],
  ["{{ raise_exception('Roles must alternate') }}", /refuses this conversation: “Roles must alternate”/],
  ["{% if true %}", /cannot be read as Jinja: a tag or a block is not closed/],
  ["{{ nothing.role }}", /fails on this request: it reads from `nothing`, which is undefined/],
  ["{{ 'a' + data }}", /adds a mapping to a string/],
  ["{{ 'a' | wordwrap }}", /wordwrap/],
])("%s ends with its reason", (source, reason) => {
  expect(() => render(source)).toThrow(reason);
});

test("a template sees none of JavaScript, and none of our notes", () => {
  const names = ["globalThis", "self", "fetch", "process", "importScripts", "constructor", "__proto__"];
  const members = ["constructor", "__proto__", "prototype", "value", "builtins", "source", "parts"];
  const owners = ["data", "data.a", "data.b", "'x'", "range", "namespace()", "none"];
  const reached = [...names, ...owners.flatMap((owner) => members.map((member) => `(${owner})['${member}']`))];
  for (const expression of reached) expect(render(`{{ ${expression} is defined }}`), expression).toBe("False");
  expect(render("{{ [data] | map(attribute='constructor') | select('defined') | list }}")).toBe("[]");
  expect(() => render("{{ range.constructor('return 1')() }}")).toThrow("no such method");
  expect(() => render("{{ 1 | constructor }}")).toThrow(/Unknown .* filter/);
});
