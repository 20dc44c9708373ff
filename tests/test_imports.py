from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    """Unlike the contract for folders, this sees a circle through an `__init__`. A CycleError names the modules."""
    graph = grimp.build_graph("workbench", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("workbench.core.store.blocks") < order.index("workbench.core.store.store")
