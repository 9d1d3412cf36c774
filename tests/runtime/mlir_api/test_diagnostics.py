import pickle

from xdsl.dialects.builtin import ModuleOp

from tdgen.runtime.mlir_api.diagnostics import op_error


def test_a_diagnostic_crosses_processes_with_its_notes():
    error = op_error(ModuleOp([]), "has ", 2, " faults")
    error.note().add("here")
    copy = pickle.loads(pickle.dumps(error))
    assert str(copy) == "'builtin.module' op has 2 faults\nnote: here"
