import { expect, test } from "vitest";
import { shortName } from "./format";

test.each([
  ["relax", "relax"],
  ["std::vector<double, std::allocator<double> >::size() const", "size"],
  ["void nest::Sequential::run<f(int)::{lambda(long)#1}>(nest::Range)", "run"],
  ["f(int)::{lambda(long)#1}::operator()(long) const", "operator()"],
  ["bool std::operator< <char>(A const&, A const&)", "operator<"],
  ["operator new(unsigned long)", "operator new"],
  ["(anonymous namespace)::Grid::operator->()", "operator->"],
  ["Pair<Pair<int…int> > > >::first()", "Pair<Pair<int…int> > > >::first()"],
])("%s is shortened to %s", (name, short) => expect(shortName(name)).toBe(short));
