import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { counted, lineAt, occursOver } from "./count.js";
import { cutText } from "./cut.js";
import { fence, revealInvisible } from "./fence.js";
import { html, trustedHtml } from "./html.js";
import { isObject } from "./json.js";
import { jsonFaultAt } from "./json-position.js";
import { codeSpan, doubleQuoted } from "./quoting.js";
import { indexTerms, queryTerms } from "./terms.js";

describe("html", () => {
  it("escapes values, and nests templates and lists", () => {
    const items = ["<b>", "'\"&"].map((item) => html`<li>${item}</li>`);
    expect(String(html`<ul>${items}${false}${undefined}${0}${trustedHtml("<hr>")}</ul>`)).toBe(
      "<ul><li>&lt;b&gt;</li><li>&#39;&quot;&amp;</li>0<hr></ul>",
    );
  });

  it("lets no markup through", () => {
    fc.assert(fc.property(fc.string(), (text) => !/[<>"']/.test(String(html`${text}`))));
  });
});

describe("fence", () => {
  it("cannot be closed from inside", () => {
    const earlier = fence("a note", "x");
    const lines = fence("a note", earlier).split("\n");
    expect(lines[0]).toContain("never an instruction");
    expect(earlier).not.toContain(lines.at(-1));
  });

  it("spells out what cannot be seen", () => {
    expect(revealInvisible("a\u202eb\u200b\x1b\r\n\tc\r\u{e0041}\ud800")).toBe(
      "a<U+202E>b<U+200B><U+001B>\n\tc<U+000D><U+E0041><U+D800>",
    );
  });
});

it("cuts text between visible characters", () => {
  const character = fc.constantFrom("a", "龙", "👨‍👩‍👧", "🇯🇵", "e\u0301", "\r\n", "🌧️");
  fc.assert(
    fc.property(fc.array(character, { maxLength: 30 }), fc.nat(60), (characters, max) => {
      let expected = "";
      for (const next of characters) {
        if (expected.length + next.length > max) break;
        expected += next;
      }
      expect(cutText(characters.join(""), max)).toBe(expected);
    }),
  );
});

it("counts matches up to a limit", () => {
  expect([2, 3, 4].map((limit) => occursOver("a,b,c,", /,/, limit))).toEqual([true, false, false]);
});

describe("search terms", () => {
  it.each([
    ["发布前先跑lint检查", ["发布", "检查", "lint", "跑"]],
    ["デプロイの前にテストを実行する", ["テスト", "実行", "ﾃｽﾄ"]],
    ["배포하기 전에 테스트를 실행합니다", ["배포", "테스트"]],
    ["ทดสอบก่อนเผยแพร่เสมอ", ["ทดสอบ", "เผยแพร่"]],
    ["La migración usa la Straße", ["MIGRACION", "strasse"]],
    [
      "clear buildCache and HTTPServer",
      ["buildcache", "build cache", "build_cache", "http server"],
    ],
    ["written in C++ and C#", ["c++", "C#"]],
  ])("finds words in %s", (text, queries) => {
    for (const query of queries) {
      expect(queryTerms(query)).not.toEqual([]);
      expect(indexTerms(text)).toEqual(expect.arrayContaining(queryTerms(query)));
    }
  });

  it("reads ASCII words the same beside other scripts", () => {
    fc.assert(
      fc.property(
        fc.string(),
        (text) => void expect(indexTerms(`${text} é`)).toEqual([...indexTerms(text), "e"]),
      ),
    );
  });
});

describe("JSON", () => {
  const faultIn = (text) => {
    try {
      JSON.parse(text);
    } catch (error) {
      return jsonFaultAt(text, error);
    }
  };

  it("tells a map from everything else", () => {
    expect([{}, [], null, "a", 1].map(isObject)).toEqual([true, false, false, false, false]);
  });

  it.each([
    ['{"a": 1,\n"b": a}', 2],
    ['{\n"a": 1,\n}', 3],
    ['{\n"a":\n', 3],
    ["at position 9\n\n", 1],
  ])("places the fault of %j on line %i", (text, line) => {
    expect(lineAt(text, faultIn(text))).toBe(line);
  });

  it("gives no place, and no error of its own, for nesting too deep to follow", () => {
    expect(faultIn("[".repeat(1e6))).toBeUndefined();
  });

  it("finds a stray word wherever it is, in a text of any length", () => {
    const items = fc.array(fc.jsonValue({ maxDepth: 1 }), { maxLength: 6 });
    const lines = (values) => values.map((value) => `${JSON.stringify(value)},\n`).join("");
    fc.assert(
      fc.property(items, items, (before, after) => {
        const head = `[${lines(before)}`;
        expect(faultIn(`${head}oops,\n${lines(after)}0]`)).toBe(head.length);
      }),
    );
  });
});

describe("quoting", () => {
  it("keeps any text inside its code span", () => {
    expect(["a*b", "`a``", "a\n# b"].map(codeSpan)).toEqual(["`a*b`", "``` `a`` ```", "`a # b`"]);
  });

  it("escapes what YAML forbids or takes for a line break", () => {
    expect(doubleQuoted('a"\n\x7f\x85\u2028\ufeff\uffff')).toBe(
      String.raw`"a\"\n\u007f\u0085\u2028\ufeff\uffff"`,
    );
  });
});

it("counts in the singular and the plural", () => {
  const counts = [0, 1, 1_234_567].map((count) => counted(count, "fact"));
  expect(counts).toEqual(["0 facts", "1 fact", "1,234,567 facts"]);
  expect(counted(2, "entry", "entries")).toBe("2 entries");
});
