// Declarative rewrite patterns, and their directives.

foreach directive = ["addBenefit", "either", "location", "replaceWithValue", "returnType", "variadic"] in
  def "" # directive;

class Pattern<dag source, list<dag> results, list<dag> preds = [],
              list<dag> supplemental_results = [], dag benefitAdded = (addBenefit 0)> {
  dag benefitDelta = benefitAdded;
  dag sourcePattern = source;
  list<dag> constraints = preds;
  list<dag> resultPatterns = results;
  list<dag> supplementalPatterns = supplemental_results;
}
// A pattern with one result.
class Pat<dag pattern, dag result, list<dag> preds = [], list<dag> supplemental_results = [],
          dag benefitAdded = (addBenefit 0)>
    : Pattern<pattern, [result], preds, supplemental_results, benefitAdded>;

class NativeCodeCall<string expr, int returns = 1> {
  int numReturns = returns;
  string expression = expr;
}
class NativeCodeCallVoid<string expr> : NativeCodeCall<expr, 0>;

def HasNoUseOf : Constraint<CPred<"$_self.use_empty()">, "has no use">;
def ConstantLikeMatcher : NativeCodeCall<
    "::mlir::success(::mlir::matchPattern($_self->getResult(0), ::mlir::m_Constant(&$0)))">;
