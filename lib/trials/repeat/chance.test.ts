import { expect, test } from "vitest";
import { compareShares } from "./chance";
import { fisher } from "./fisher";

const share = (count, of) => ({ count, of });
const pair = (a, b, of) => ({ baseline: share(a, of), variant: share(b, of) });
const verdicts = (...pairs) => compareShares(pairs).map(({ verdict }) => verdict);

test("Fisher's test gives SciPy's values", () => {
  expect(fisher(share(12, 20), share(19, 20)).p).toBeCloseTo(0.019656, 6);
  expect(fisher(share(3, 3), share(0, 3)).p).toBeCloseTo(0.1, 10);
  expect(fisher(share(700, 1000), share(150, 200)).p).toBeCloseTo(0.172845, 6);
});

test("three runs each prove nothing, however they fall", () => {
  expect(verdicts(pair(0, 3, 3), pair(2, 2, 3))).toEqual(["chance", "same"]);
});

test("a difference that stands out alone may not among many", () => {
  expect(verdicts(pair(12, 19, 20))).toEqual(["more"]);
  const others = [pair(9, 11, 20), pair(8, 10, 20), pair(20, 2, 20)];
  expect(verdicts(pair(12, 19, 20), ...others)).toEqual(["among-many", "chance", "chance", "less"]);
});

test("rows too rare ever to stand out do not drown the others", () => {
  expect(verdicts(pair(12, 19, 20), ...Array(30).fill(pair(1, 0, 20)))[0]).toBe("more");
});
