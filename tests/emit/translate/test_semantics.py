"""Where C++ and Python differ: each case gives what g++ does, or else is unknown."""

import pytest
from xdsl.utils.exceptions import VerifyException

HELPERS = """
using namespace mlir;
struct Tally { int count = 0; SmallVector<int> all; void bump() { ++count; } };
struct Holder { SmallVector<int> all; const SmallVector<int> &get() const { return all; } };
struct Guard { int &depth; Guard(int &depth) : depth(depth) {} ~Guard() { ++depth; } };
static void step(int &x) { ++x; }
static void both(int &a, int &b) { a += 1; b += a; }
static int kind(int) { return 1; }
static int kind(unsigned) { return 2; }
static int kind(int64_t) { return 3; }
static int digits(ArrayRef<int> v) { return v[0] * 100 + v[1] * 10 + v[2]; }
template <typename T> int doubling(T x) { return doubling(std::make_pair(x, x)); }
static void grow(SmallVectorImpl<int> &v) { if (v.size() < 5) v.push_back(0); }
struct Key {
  int id, note;
  bool operator==(const Key &other) const { return id == other.id; }
  bool operator<(const Key &other) const { return id > other.id; }
};
struct Pal {
  int id, note;
  friend bool operator==(const Pal &a, const Pal &b) { return a.id == b.id; }
};
struct Mask { uint64_t bits; int note; operator uint64_t() const { return bits; } };
struct Bits { unsigned low : 3; int sign : 2; };
static int next(int &x) { return ++x; }
struct Pool { SmallVector<Tally *> all; std::pair<Tally *, SmallVector<int>> two; Tally *first() { return all[0]; } };
struct Self { int k = 0; Self *me() { return this; } Self copy() { return *this; } };
static void bumpAll(SmallVector<Tally *> v) { for (auto t : v) t->bump(); }
template <typename T> T same(T x) { return x; }
static void pick(Tally *&p, Tally &t) { p = &t; }
static void pick2(Tally **p, Tally &t) { *p = &t; }
static int orZero(Tally *t) { if (!t) return 0; return t->count; }
static int other(Tally *t, Tally *u) { t = u; return t->count; }
static void fill(SmallVector<int> *v) { if (v) *v = {1, 2}; }
struct Tail { SmallVector<int> all = {1, 3, 2}; ArrayRef<int> get() const { return ArrayRef<int>(all).drop_front(); } SmallVector<int> take() { return std::move(all); } void set(int x) { all[1] = x; } int own() { auto s = ArrayRef<int>(all).drop_front(); set(7); return s[0]; } };
struct Later { std::function<int()> f; };
struct Lent { SmallVector<int> &all; void set() { all[1] = 7; } };
struct Aimed { SmallVector<int> *all; void set() { (*all)[1] = 7; } int look(ArrayRef<int> s) { set(); return s[0]; } };
static SmallVector<int> &itself(SmallVector<int> &v) { return v; }
static int after(ArrayRef<int> s, function_ref<void()> f) { f(); return s[0]; }
static int bumped(const int &x, Tally &t) { t.bump(); return x; }
struct Viewer { ArrayRef<int> all; Viewer(ArrayRef<int> all) : all(all) {} Viewer rest() { return Viewer(all); } };
static int inner(const SmallVector<int> &a, SmallVector<int> &b) { auto s = ArrayRef<int>(a).drop_front(); b[1] = 7; return s[0]; }
static int outer(const SmallVector<int> &a, SmallVector<int> &b) { return inner(a, b); }
struct Span { ArrayRef<int> items; };
static void poke(SmallVectorImpl<int> &v) { v[1] = 7; }
static int peek(ArrayRef<int> s, SmallVectorImpl<int> &v) { auto t = s.drop_front(); v[1] = 7; return t[0]; }
static void sink(SmallVector<int> &&v) { SmallVector<int> w = std::move(v); }
static void glance(SmallVector<int> &&v) {}
static void keep(SmallVectorImpl<std::function<int()>> &all, std::function<int()> f) { all.push_back(f); }
template <typename F> int twice(F f) { return f() + f(); }
static FailureOr<std::optional<int>> maybe(int n) { if (n > 0) return {}; return std::optional<int>(); }
static std::function<int()> sizeOf(SmallVector<int> &v) { return [v] { return (int)v.size(); }; }
struct Far { int &d; Far(int &d) : d(d) {} ~Far(); };
Far::~Far() { ++d; }
struct Heir : Guard { Heir(int &d) : Guard(d) {} };
struct Wrap { Guard g; Wrap(int &d) : g(d) {} };
struct Odd { int k = 0; Odd() {} Odd(const Odd &o) : k(o.k + 1) {} };
struct Plus { int k = 0; Plus &operator=(const Plus &o) { k += o.k; return *this; } };
static int counter() { static int c = 0; step(c); return c; }
static int &pickRef(int &a) { return a; }
enum Small : uint8_t { A = 255 };
static llvm::cl::opt<int> level("level", llvm::cl::desc("How far"), llvm::cl::init(4));
static cl::opt<bool> eager{"eager", cl::init(false)};
static void hurry() { eager = true; }
#define AGAIN 1
#undef AGAIN
#define AGAIN 2
#ifdef UNHEARD_OF
#define CHOSEN 1
#else
#define CHOSEN 2
#endif
#ifdef UNHEARD_OF
static int kind(short) { return 9; }
#endif
#if 0
#define DEAD(x) 1
#endif
static int DEAD(int) { return 2; }
#define LOOSE 1 + 1
#define TIGHT (1 + 1)
"""

V = "SmallVector<int> v = {1, 3, 2}; "
K = "SmallVector<Key> v = {{1, 1}, {2, 2}, {2, 3}}; "
W = "SmallVector<int64_t> v = {1ll << 32, 5}; "

# The statements, and what they leave in `r`. `n` is -7.
CASES = [
    ("int r = level + 1;", 5),
    (
        "double z = n + 7; int r = (std::log(z) < -10) + (std::log1p(z - 1) < -10) + (std::atanh(z + 1) > 10) + std::isnan(std::sqrt(z - 1)) + std::isnan(std::log2(z - 1));",
        5,
    ),
    (
        "double x = n * 1000.0, far = std::exp(-x); int r = std::isinf(far) + (std::sinh(x) < 0) + (std::cosh(x) > 0) + std::isinf(std::floor(far)) + std::isnan(std::tan(far));",
        5,
    ),
    (
        "double x = n; int r = (std::pow(x, 999.0) < 0) + (std::pow(x, 998.0) > 0) + std::isnan(std::pow(x, 0.5)) + std::isinf(std::pow(x + 7, -1.0)) + (1 / std::ceil(x / 10) < 0);",
        5,
    ),
    ("int r = eager;", "the global variable eager"),
    (
        "MLIRContext *c = nullptr; Block *b = new Block{}; Location at = UnknownLoc::get(c); b->addArgument(IndexType::get(c), at); b->insertArgument(0u, NoneType::get(c), at); int r = isa<IndexType>(b->getArgument(1).getType());",
        1,
    ),
    ("uint32_t r = 1; for (int i = 0; i < 20; ++i) r = r * 31 + i;", 2015472011),
    ("uint64_t a = n; int64_t r = a + 10;", 3),
    ("uint64_t a = 1ull << 63; uint64_t r = a * 2 / 2;", 0),
    ("int64_t r = 1 << (n + 38);", -2147483648),
    ("int64_t r = (1u << 31) << 1;", 0),
    ("int64_t r = ~0u;", 4294967295),
    ("int64_t r = 0xFFFFFFFF + 1;", 0),
    ("int64_t r = (1ll << 40) + (1ull << (n + 48));", 3 << 40),
    ("size_t a = 0; int64_t r = a - 2;", -2),
    ("unsigned short r = n;", 65529),
    ("int r = kind(1u) * 100 + kind(1l) * 10 + kind(1);", 231),
    (
        "int r = 0, e = 5; auto f = [&] { --e; }; for (int i = 0; i < e; ++i) f(), ++r;",
        3,
    ),
    ("SmallVector<Tally> v(1); for (auto t : v) t.bump(); int r = v[0].count;", 0),
    ("Holder h; auto w = h.get(); w.push_back(1); int r = h.all.size();", 0),
    ("Tally t; auto [count, all] = t; count = 5; int r = t.count;", 0),
    ("int a = 1; const int &b = a; a = 2; int r = b;", 2),
    ("int r = 1; int *p = &r; *p = 3;", 3),
    ("int a = 1, b = 2; int *p = &a; p = &b; *p = 3; int r = a * 10 + b;", 13),
    ("int a[3] = {1}; int r = a[0] + a[2];", 1),
    ("Tally a, b; int r = &a == &b ? 1 : 2;", 2),
    (V + "std::sort(v.begin() + 1, v.end()); int r = digits(v);", 123),
    (V + "std::sort(v.rbegin(), v.rend()); int r = digits(v);", 321),
    (V + "std::reverse(v.begin(), v.end() - 1); int r = digits(v);", 312),
    (V + "std::fill(v.begin() + 1, v.end(), 0); int r = digits(v);", 100),
    (V + "llvm::sort(MutableArrayRef<int>(v).drop_front()); int r = digits(v);", 123),
    (V + "int r = std::find(v.begin() + 1, v.end(), 2) - v.begin();", 2),
    (V + "auto e = v.end() - 1; int r = std::find(v.begin(), e, 2) == e;", 1),
    (V + "int r = 0; for (size_t i = 0; i < v.size(); ++i) grow(v), ++r;", 5),
    (V + "auto &w = v; v = {4, 5, 6}; int r = digits(w);", 456),
    ("int r = 0; for (int i = 0; i < 2.5; ++i) ++r;", 3),
    ('int r = StringRef("ab").take_back(3).size();', 2),
    ('int r = StringRef("\\r a").ltrim().size();', 1),
    ('int r = 0; StringRef("010").getAsInteger(0, r);', 8),
    ('int r = 7; StringRef("0x10").getAsInteger(16, r);', 7),
    ('unsigned r = 7; StringRef("-1").getAsInteger(10, r);', 7),
    ('int8_t r = 7; StringRef("128").getAsInteger(10, r);', 7),
    ("int r = std::to_string(1.5).size();", 8),
    ("std::string s; raw_string_ostream os(s); os << true; int r = s.size();", 1),
    ("int64_t r = llvm::Log2_32(0);", 4294967295),
    ("int r = llvm::countr_zero(0u);", 32),
    (K + "int r = llvm::is_contained(v, Key{2, 9});", 1),
    (K + "int r = llvm::find(v, Key{2, 9}) - v.begin();", 1),
    (K + "int r = llvm::count(v, Key{2, 9});", 2),
    (K + "auto w = v; w[0].note = 9; int r = v == w;", 1),
    (K + "int r = std::unique(v.begin(), v.end()) - v.begin();", 2),
    (K + "int r = std::min_element(v.begin(), v.end())->note;", 2),
    (K + "llvm::sort(v); int r = v[2].id;", 1),
    (K + "int r = llvm::all_equal(llvm::drop_begin(v));", 1),
    (K + "std::optional<Key> a = v[1], b = v[2]; int r = a == b;", 1),
    (K + "int r = std::max(v[0], v[1]).id;", "comparison"),
    (K + "int r = std::make_pair(v[1], 1) == std::make_pair(v[2], 1);", "comparison"),
    (K + "std::set<Key> s(v.begin(), v.end()); int r = s.size();", "keys of"),
    (V + "auto f = [v] { return v.size(); }; grow(v); int r = f();", 3),
    (V + "auto f = [=]() mutable { v.clear(); }; f(); int r = v.size();", 3),
    (V + "auto f = [w = v] { return w[0]; }; v[0] = 9; int r = f();", 1),
    (V + "int r = 0; llvm::for_each(v, [r](int x) mutable { r += x; });", 0),
    ("Tally t; Tally *p = &t; auto f = [=] { p->bump(); }; f(); int r = t.count;", 1),
    ("int r = 0; auto f = [&a = r] { a = 2; }; f();", 2),
    (
        "SmallVector<std::function<int()>> v; for (int i = 0; i < 2; ++i) v.push_back([i] { return i; }); int r = v[0]();",
        "stored lambda",
    ),
    ("Bits b{1, 1}; b.low = n; b.sign += 2; int r = b.low * 10 + b.sign;", 9),
    (W + "int64_t r = std::accumulate(v.begin(), v.end(), 0);", 5),
    (
        W
        + "int64_t r = std::accumulate(v.begin(), v.end(), 1, std::multiplies<int64_t>());",
        0,
    ),
    (
        W
        + "int64_t r = std::accumulate(v.begin(), v.end(), int64_t(1), std::multiplies<int64_t>());",
        21474836480,
    ),
    (
        "SmallVector<int64_t> v = {n}; SmallVector<uint8_t> w(v.begin(), v.end()); int r = w[0];",
        249,
    ),
    ("int r = 0; for (unsigned i = 0; i < n; ++i) if (++r == 3) break;", 3),
    (
        "SmallVector<Tally> v(1), w; w.append(v.begin(), v.end()); w[0].bump(); int r = v[0].count;",
        0,
    ),
    ("std::set<int, std::greater<int>> s = {1, 2}; int r = *s.begin();", "own order"),
    ("std::map<int, int> m = {{1, 2}, {1, 3}}; int r = m[1];", 2),
    (
        "SetVector<int> a, b; a.insert(1); a.insert(2); b.insert(2); b.insert(1); int r = a == b;",
        0,
    ),
    ("int a = 1; SmallVector<int> v = {a, next(a)}; int r = v[0] * 10 + v[1];", 12),
    ('std::string s; raw_string_ostream os(s); os << int8_t(65); int r = s == "A";', 1),
    ('int r = llvm::formatv("{0,4}", n).str() == "  -7";', 1),
    ("int64_t r = 0; for (auto i : llvm::seq<unsigned>(0, 1)) r = i - 1;", 4294967295),
    ('int r = StringRef("a\\0b").size();', "NUL"),
    ('int r = llvm::Regex("^a$").match("a\\n");', 0),
    ("int r = llvm::isPowerOf2_32((1ll << 32) + 2);", 1),
    ('int r = Twine(n < 0).str() == "1";', 1),
    (V + "int r = std::binary_search(v.begin(), v.end(), 2);", 0),
    ("SmallVector<Pal> v = {{1, 1}}; int r = llvm::is_contained(v, Pal{1, 9});", 1),
    ("Pal a{1, 1}, b{1, 2}; int r = a == b;", 1),
    (
        "Tally t; SmallVector<Tally *> v; v.push_back(&t); v[0]->bump(); int r = t.count;",
        1,
    ),
    (
        "Tally t; Tally *p = &t; auto q = p; q->bump(); Tally u = *p; u.bump(); int r = t.count;",
        1,
    ),
    (
        "Key a{1, 1}, b{1, 1}; Key *p = &a, *q = &b; q = &b; int r = (p == q) * 10 + (*p == *q);",
        1,
    ),
    (
        "SmallVector<Tally> v(1); Tally &t = v[0]; Tally u; u.bump(); v[0] = u; int r = t.count;",
        1,
    ),
    (
        "SmallVector<int> v = {1, 3, 2}; auto s = ArrayRef<int>(v).drop_front(); v[1] = 7; int r = s[0];",
        7,
    ),
    (
        "SmallVector<int> v = {1, 3, 2}; auto s = llvm::map_range(v, [](int x) { return x + 1; }); v[0] = 7; int r = *s.begin();",
        8,
    ),
    ("StringRef s = \"é.x\"; int r = s.size() * 10 + s.find('.');", 42),
    (
        'StringRef s = "é.x"; int r = s.drop_front(2) == ".x" && s.drop_back(2) == "é";',
        1,
    ),
    ('StringRef s = "é"; int r = s[0];', -61),
    ('StringRef s = "é"; int r = 0; for (char c : s) r += c < 0;', 2),
    ('StringRef s = "é."; std::string t; for (char c : s) t += c; int r = t == s;', 1),
    (
        'StringRef s = "é."; std::string t; for (char c : s) t.push_back(c); int r = t == s;',
        1,
    ),
    ("StringRef s = \"é.x\"; auto at = llvm::find(s, '.'); int r = at - s.begin();", 2),
    ('StringRef s = "é"; int r = (unsigned char)s[0];', 195),
    (
        "StringRef s = \"é.x\"; int r = llvm::count_if(s, [](char c) { return c != '.'; });",
        3,
    ),
    ('int r = llvm::formatv("{0}", n < 0).str() == "true";', 1),
    ("Bits b{1, 1}; b.low = 9; auto [r, sign] = b;", 1),
    ('int r = StringRef("éa").take_while([](char c) { return c < 0; }).size();', 2),
    (
        "std::set<std::pair<int, std::vector<int>>> s; std::vector<int> v{1}; s.insert({1, v}); int r = s.insert({1, v}).second;",
        0,
    ),
    ("Mask a{1, 1}, b{1, 2}; int r = a == b;", 1),
    ("SmallVector<Mask> v = {{1, 1}}; int r = llvm::is_contained(v, Mask{1, 2});", 1),
    ("DenseSet<int> s = {5}; bool b = !s.empty(); s.clear(); int r = b + b;", 2),
    ("int r = n" + " + n" * 120 + ";", "chain of more than 100"),
    (
        "int r = 0;" + "if (n == 1) r = 1; else " * 70 + "r = 2;",
        "chain of more than 60",
    ),
    (K + "DenseSet<Key> s(v.begin(), v.end()); int r = s.size();", "with keys of Key"),
    ("Tally t; DenseMap<Tally *, int> m; int r = m.count(&t);", "with keys of"),
    ("int r = kind(short(1));", "under an #if"),
    ("int r = DEAD(1);", 2),
    ("int r = 0; Tally a, b;" + "a = b;" * 700, "a function of this size"),
    ("int r = TIGHT * 3;", 6),
    ("int r = LOOSE * 3;", "parentheses"),
    ("int r = doubling(n);", "a type of this size"),
    ("int r = 0; for (int i = 0; i < 9; ++i) { step(i); ++r; }", "counter"),
    (
        "SmallVector<int> v{1}; auto z = llvm::zip(v, v); for (auto [a, b] : z) a = 2; int r = v[0];",
        "assignment",
    ),
    ("int r = 1; both(r, r);", "two references"),
    ("int r = 0; { Guard guard(r); }", "destructor"),
    # Pointers to structs and containers.
    ("Tally t; SmallVector<Tally *> v = {&t}; bumpAll(v); int r = t.count;", 1),
    (
        "Tally t; auto p = &t; SmallVector<Tally *> v; v.push_back(p); v[0]->bump(); int r = t.count;",
        1,
    ),
    (
        "Tally t; Pool a; a.all.push_back(&t); Pool b = a; b.first()->bump(); b.all.clear(); int r = t.count * 10 + a.all.size();",
        11,
    ),
    (
        "Tally t; Pool a; a.two.first = &t; Pool b = a; b.two.first->bump(); b.two.second.push_back(1); int r = t.count * 10 + a.two.second.size();",
        10,
    ),
    (
        "Tally t; SmallVector<Tally *> v(2, &t); v[1]->bump(); v.resize(3, &t); v[2]->bump(); int r = t.count;",
        2,
    ),
    ("SmallVector<Tally *> v(2); int r = v[0] == nullptr;", 1),
    (
        "Tally t; DenseMap<int, Tally *> m; m[1] = &t; auto c = m; c[1]->bump(); int r = t.count + (m.lookup(2) == nullptr) * 10;",
        11,
    ),
    (
        "Tally t; SmallVector<SmallVector<Tally *>> v = {{&t}}; auto w = v; w[0][0]->bump(); w[0].clear(); int r = t.count * 10 + v[0].size();",
        11,
    ),
    (
        "Tally t; auto p = std::make_pair(&t, 1); auto q = p; q.first->bump(); int r = t.count;",
        1,
    ),
    (
        "Tally t; std::optional<Tally *> p = &t; auto q = p; (*q)->bump(); int r = t.count;",
        1,
    ),
    ("Tally t; same(&t)->bump(); same(t).bump(); int r = t.count;", 1),
    ("Self s; auto p = s.me(); p->k = 1; auto c = s.copy(); c.k = 2; int r = s.k;", 1),
    ("Tally t, u; u.bump(); Tally *p = &u; p = &t; *p = u; int r = t.count;", 1),
    ("Tally t; Tally *p = nullptr; pick(p, t); p->bump(); int r = t.count;", 1),
    ("Tally t; Tally *p = nullptr; pick2(&p, t); p->bump(); int r = t.count;", 1),
    (
        "Tally t, u; u.bump(); int r = other(&t, &u) * 10 + t.count + orZero(nullptr);",
        10,
    ),
    (
        "Tally t, u; SmallVector<Tally *> v = {&t}; int r = llvm::is_contained(v, &u) * 10 + llvm::is_contained(v, &t);",
        1,
    ),
    ("auto p = std::make_shared<Tally>(); auto q = p; q->bump(); int r = p->count;", 1),
    (
        "SmallVector<int> v; auto p = &v; auto f = [p] { fill(p); }; f(); int r = v.size();",
        2,
    ),
    (
        "SmallVector<int> v; SmallVector<SmallVector<int> *> all = {&v}; auto c = all; c[0]->push_back(1); int r = v.size();",
        1,
    ),
    ("int r = 1; auto p = &r; *p = 3;", 3),
    (
        "Tally t, u; Tally *p = n < 0 ? &t : &u; p->bump(); auto q = n < 0 ? &t : nullptr; q->bump(); int r = t.count;",
        2,
    ),
    ("Tally t, u; u.bump(); Tally *p = &t; t = u; int r = p->count;", 1),
    ("SmallVector<Tally> v(1), w(2); llvm::append_range(v, w); int r = v.size();", 3),
    (
        "Tally t; SmallVector<std::pair<int, Tally>> v = {{1, t}}; auto w = v; w[0].second.bump(); int r = v[0].second.count;",
        0,
    ),
    (
        "std::pair<int, std::pair<int, Tally>> a; auto b = a; b.second.second.bump(); int r = a.second.second.count;",
        0,
    ),
    (
        "Tally t; Tally *p = &t; auto q = std::move(p); q->bump(); std::swap(p, q); int r = t.count;",
        1,
    ),
    # What is moved from, views, stored lambdas and optionals.
    (
        "SmallVector<SmallVector<int>> all; SmallVector<int> v; for (int i = 0; i < 3; ++i) { v.push_back(i); all.push_back(std::move(v)); } int r = all[2].size();",
        1,
    ),
    ("Tail t; auto w = t.take(); int r = t.all.size() * 10 + w.size();", 3),
    (
        "SmallVector<int> v = {1}, w = {1}; sink(std::move(v)); glance(std::move(w)); int r = v.size() * 10 + w.size();",
        1,
    ),
    (
        "const SmallVector<int> v = {1}; SmallVector<int> w = std::move(v); int r = v.size();",
        1,
    ),
    (
        "DenseMap<int, int> m; m[1] = 1; auto c = std::move(m); int r = m.size() * 10 + c.size();",
        1,
    ),
    (
        "Tally t; t.all.push_back(1); Tally u = std::move(t); int r = t.all.size();",
        "moved from",
    ),
    (
        "Tally t, u; t.bump(); if (n < 0) u = std::move(t); else u = std::move(t); int r = u.count;",
        1,
    ),
    (
        "SmallVector<int> v = {1}; auto p = std::make_pair(std::move(v), v.size()); int r = p.second + v.size();",
        "moved from",
    ),
    (
        "SmallVector<int> v = {1, 3, 2}; auto s = ArrayRef<int>(v).drop_front(); poke(v); int r = s[0];",
        "refers to",
    ),
    (
        "SmallVector<int> v = {1, 3, 2}; ArrayRef<int> s = v; v.push_back(1); int r = s.size();",
        "refers to",
    ),
    (
        "SmallVector<int> v = {1, 3, 2}; ArrayRef<int> s = v; int r = s.size(); v.push_back(s[0]); r += v.size();",
        7,
    ),
    (
        "SmallVector<int> v = {1, 3, 2}; auto s = ArrayRef<int>(v).drop_front(); int r = digits(v); r += s[0];",
        135,
    ),
    (
        "SmallVector<int> v = {1, 3, 2}; auto s = ArrayRef<int>(v).drop_front(); for (int &x : v) x = 7; int r = s[0];",
        7,
    ),
    (
        "SmallVector<int> v = {1, 3, 2}; auto &w = v; auto s = ArrayRef<int>(v).drop_front(); w[1] = 7; int r = s[0];",
        7,
    ),
    (
        "SmallVector<int> v = {1, 3, 2}; ArrayRef<int> a = v; auto s = a.drop_front(); v[1] = 7; int r = s[0];",
        7,
    ),
    (
        "SmallVector<int> v = {1, 3, 2}; auto f = [&] { v[1] = 7; }; auto s = ArrayRef<int>(v).drop_front(); f(); int r = s[0];",
        7,
    ),
    (
        "SmallVector<int> v = {1, 3, 2}; ArrayRef<int> s; s = ArrayRef<int>(v).drop_front(); v[1] = 7; int r = s[0];",
        "refers to",
    ),
    (
        "SmallVector<int> v; ArrayRef<int> s; if (n < 0) { v.push_back(4); s = v; } int r = s[0];",
        4,
    ),
    (
        "SmallVector<int> v = {1, 3, 2}; SmallVector<ArrayRef<int>> all; all.push_back(ArrayRef<int>(v).drop_front()); v[1] = 7; int r = all[0][0];",
        "refers to",
    ),
    (
        "SmallVector<int> v = {1, 3, 2}; Span s{ArrayRef<int>(v).drop_front()}; v[1] = 7; int r = s.items[0];",
        "refers to",
    ),
    ("Tail t; auto s = t.get(); t.set(7); int r = s[0];", "refers to"),
    ("Tail t; int r = t.own();", "refers to"),
    ("SmallVector<int> v = {1, 3, 2}; int r = peek(v, v);", "a view of"),
    (
        "SmallVector<int> v = {1, 3, 2}; int r = 0; for (int x : llvm::drop_begin(v)) r += x, v[2] = 7;",
        "a view of",
    ),
    (
        "SmallVector<int> v = {1, 3, 2}; int r = 0; for (int x : llvm::reverse(v)) r += x, v[0] = 7;",
        12,
    ),
    (
        "SmallVector<int> v = {1}; int k = 1; auto s = llvm::map_range(v, [&](int x) { return x + k; }); k = 5; int r = *s.begin();",
        "refers to",
    ),
    (
        "SmallVector<int> v = {1, 3, 2}; int i = 1; auto s = ArrayRef<int>(v).drop_front(i); step(i); v[1] = 7; int r = s[0];",
        "refers to",
    ),
    (
        "SmallVector<Key> v = {{1, 1}, {2, 2}}; Key &k = v[0]; llvm::sort(v); int r = k.id;",
        2,
    ),
    (
        "SmallVector<Key> v = {{1, 1}, {2, 2}}; Key *k = &v[0]; std::swap(v[0], v[1]); int r = k->id;",
        2,
    ),
    (
        "SmallVector<Key, 4> v; Key &k = v.emplace_back(); v.push_back({2, 2}); k.id = 5; int r = v[0].id;",
        5,
    ),
    (
        "SmallVector<int, 4> v = {1}; int &x = v.back(); v.push_back(2); x = 5; int r = v[0];",
        5,
    ),
    ("SmallVector<int> v = {2, 1}; const int &x = v[0]; llvm::sort(v); int r = x;", 1),
    (
        "Tally t, u; u.all.push_back(1); auto &all = t.all; t = u; int r = all.size();",
        1,
    ),
    ("Tally t; const int &c = t.count; t.bump(); int r = c;", 1),
    (
        "SmallVector<Later> v; for (int i = 0; i < 2; ++i) v.push_back({[i] { return i; }}); int r = v[0].f();",
        "stored lambda",
    ),
    (
        "SmallVector<std::function<int()>> v; for (int i = 0; i < 2; ++i) keep(v, [i] { return i; }); int r = v[0]();",
        "stored lambda",
    ),
    ("int r = 0; for (int i = 0; i < 3; ++i) r += twice([i] { return i; });", 6),
    ("int k = 1; Later a{[k] { return k; }}; k = 2; int r = a.f();", 1),
    ("int k = 1; auto f = [k] { return k; }; step(k); int r = f();", 1),
    ("SmallVector<int> v = {1}; auto f = sizeOf(v); grow(v); int r = f();", 1),
    (
        "SmallVector<int> v = {1}; auto f = [x = 0]() mutable { return ++x; }; auto g = f; f(); int r = g();",
        "stored lambda",
    ),
    (
        "std::optional<Tally *> p = nullptr; int r = p.has_value() * 10 + (*p == nullptr);",
        11,
    ),
    (
        "std::optional<Operation *> p; int r = p == nullptr; Operation *op = nullptr; p = op; r += p.has_value() * 10 + (p == nullptr) * 100 + (p == std::nullopt) * 1000;",
        110,
    ),
    ("auto m = maybe(n); int r = failed(m) * 10 + m->has_value();", 0),
    (
        "std::optional<std::optional<int>> a; a.emplace(); int r = a.has_value() * 10 + a->has_value(); *a = 4; r += **a * 100; a->reset(); r += a.has_value() * 1000;",
        1410,
    ),
    (
        "std::optional<int> e; std::optional<std::optional<int>> a = e, b; int r = (a == b) * 10 + a.value_or(5).has_value() + a.has_value() * 100;",
        100,
    ),
    ("Tally *t = nullptr; auto p = std::make_optional(t); int r = p.has_value();", 1),
    (
        "std::optional<std::optional<std::optional<int>>> a; a.emplace(); a->emplace(); int r = a.has_value() * 100 + a->has_value() * 10 + (*a)->has_value();",
        110,
    ),
    # A vector that changes under another name.
    ("SmallVector<int> v = {1, 2, 3}; int r = outer(v, v);", "has a view of it"),
    ("SmallVector<int> v = {1, 2, 3}; int r = Viewer(v).rest().all[1];", 2),
    (
        "SmallVector<int> v = {1, 2, 3}; Lent h{v}; auto s = ArrayRef<int>(v).drop_front(); h.set(); int r = s[0];",
        "refers to",
    ),
    (
        "SmallVector<int> v = {1, 2, 3}; Aimed h; h.all = &v; auto s = ArrayRef<int>(v).drop_front(); h.set(); int r = s[0];",
        "refers to",
    ),
    (
        "SmallVector<int> v = {1, 2, 3}; auto s = ArrayRef<int>(v).drop_front(); Lent h{v}; h.set(); int r = s[0];",
        "refers to",
    ),
    (
        "SmallVector<int> v = {1, 2, 3}; auto &w = itself(v); auto s = ArrayRef<int>(v).drop_front(); w[1] = 7; int r = s[0];",
        "refers to",
    ),
    (
        "SmallVector<int> v = {1, 2, 3}; SmallVector<SmallVector<int> *> all; all.push_back(&v); auto s = ArrayRef<int>(v).drop_front(); (*all[0])[1] = 7; int r = s[0];",
        "refers to",
    ),
    (
        "SmallVector<int> v = {1, 2, 3}; Later h{[&] { v[1] = 7; return 0; }}; auto s = ArrayRef<int>(v).drop_front(); h.f(); int r = s[0];",
        "refers to",
    ),
    (
        "SmallVector<int> v = {1, 2, 3}; auto s = ArrayRef<int>(v).drop_front(); auto p = std::make_pair(&v, 1); (*p.first)[1] = 7; int r = s[0];",
        "refers to",
    ),
    (
        "SmallVector<int> v = {1, 2, 3}; auto t = std::tie(v); auto s = ArrayRef<int>(v).drop_front(); std::get<0>(t)[1] = 7; int r = s[0];",
        "refers to",
    ),
    (
        "SmallVector<int> v = {1, 2, 3}; auto w = v; Aimed h{&w}; auto s = ArrayRef<int>(v).drop_front(); h.set(); int r = s[0];",
        2,
    ),
    (
        "SmallVector<int> v = {1, 2, 3}; Aimed h{&v}; auto s = ArrayRef<int>(*h.all).drop_front(); v[1] = 7; int r = s[0];",
        "refers to",
    ),
    (
        "SmallVector<int> v = {1, 2, 3}; Aimed h{&v}; const int &x = v[1]; h.set(); int r = x;",
        7,
    ),
    (
        "SmallVector<int> v = {1, 2, 3}; Aimed h{&v}; int r = 0; for (int x : ArrayRef<int>(v).take_front(2)) { h.set(); r += x; }",
        "a view of",
    ),
    (
        "SmallVector<int> v = {1, 2, 3}; int r = after(ArrayRef<int>(v).drop_front(), [&] { v[1] = 7; });",
        "a view of",
    ),
    ("Tally t; int r = bumped(t.count, t);", "a view of"),
    ("Tally t, u; int r = bumped(t.count, u);", 0),
    (
        "Aimed h; SmallVector<int> v = {1, 2}; h.all = &v; int r = h.look(ArrayRef<int>(v).drop_front());",
        "a view of",
    ),
    # Special members, macros, references and bindings.
    ("int r = 0; { Far f(r); }", "destructor"),
    ("int r = 0; { Heir f(r); }", "destructor"),
    ("int r = 0; { Wrap f(r); }", "destructor"),
    ("int r = 0; { auto g = std::make_unique<Guard>(r); }", "destructor"),
    ("Odd a; Odd b = a; int r = b.k;", "copy constructor"),
    ("Plus a, b; a.k = b.k = 1; a = b; int r = a.k;", "assignment"),
    ("int r = AGAIN;", "several values"),
    ("int r = CHOSEN;", "several values"),
    ("counter(); int r = counter();", "static"),
    ("int r = 1; int &x = pickRef(r); x = 2;", "through a reference"),
    ("int r = 1; auto &x = n < 0 ? r : n; x = 2;", "through a reference"),
    (
        "DenseMap<int, int> m; m[1] = 1; auto it = m.find(1); m[1] = 5; int r = it->second;",
        5,
    ),
    (
        "SmallVector<int> v = {1, 2}; int r = 0; for (const int &x : v) { v[0] = 5; r += x; }",
        "a view of",
    ),
    (
        "SmallVector<Tally> v(1); for (auto t : v) { v[0].bump(); n = t.count; } int r = n;",
        "a view of",
    ),
    (
        "std::pair<int, SmallVector<int>> p; auto [a, b] = p; b.push_back(1); int r = p.second.size();",
        0,
    ),
    ("Tally t; auto [c, all] = t; t.bump(); int r = c;", 0),
    (
        "SmallVector<int> v = {1}; auto f = [&]() -> SmallVector<int> & { return v; }; f().push_back(1); int r = v.size();",
        2,
    ),
    ("int r = Small(256 + n + 7 + 1);", 1),
    (
        "SmallVector<int> a = {1}, b = {2, 3}; auto &c = a; std::swap(a, b); int r = c.size();",
        2,
    ),
    (
        "SmallVector<Tally> v(1); SmallVector<int> w = {4}; for (auto each : llvm::zip(v, w)) std::get<0>(each).count = std::get<1>(each); int r = v[0].count;",
        4,
    ),
    (
        "SmallVector<Tally> v(1); SmallVector<int> w = {4}; for (auto each : llvm::zip(v, w)) { auto [t, k] = each; t.bump(); } int r = v[0].count;",
        1,
    ),
    (
        "SmallVector<int> v = {1, 2}; for (auto each : llvm::enumerate(v)) if (each.value() == 2) v[each.index()] = 5; int r = v[1];",
        5,
    ),
    (
        "SmallVector<std::pair<int, Tally>> v(1); for (auto [a, t] : v) t.bump(); int r = v[0].second.count;",
        0,
    ),
    (
        "SmallVector<int> v = {1}, w; auto f = [&] { w = std::move(v); return 1; }; if (n < 0) f(); int r = v.size();",
        0,
    ),
]


@pytest.fixture(scope="module")
def package(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    functions = (
        f"static int64_t case{index}(int n) {{ {text} return r; }}\n"
        f"LogicalResult demo::Case{index}Op::verify() {{"
        f' return emitOpError("gives ") << case{index}(getN()) << "."; }}\n'
        for index, (text, _) in enumerate(CASES)
    )
    (folder / "Demo.cpp").write_text(HELPERS + "".join(functions))
    ops = (
        f'def Case{index}Op : Demo_Op<"case{index}"> {{'
        " let hasVerifier = 1; let arguments = (ins SI32Attr:$n); }\n"
        for index in range(len(CASES))
    )
    return build("".join(ops), cpp=(folder,))


@pytest.mark.parametrize(
    "index", range(len(CASES)), ids=[text[:200] for text, _ in CASES]
)
def test_a_case_is_right_or_unknown(package, index):
    text, expected = (
        f'"demo.case{index}"() <{{n = -7 : si32}}> : () -> ()',
        CASES[index][1],
    )
    if isinstance(expected, int):
        with pytest.raises(VerifyException, match=f"gives {expected}\\."):
            package.parse(text)
    else:
        package.parse(text)
        (gap,) = (g for g in package.output.unchecked if g.owner == f"demo.case{index}")
        assert expected in gap.obstacle
