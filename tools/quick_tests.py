"""A pytest plugin that loads before nbval does, so that the tests start as quickly as a lesson."""

from workbook.kernel.quick_import import collect_less_often, defer_iri_grammar

defer_iri_grammar()
collect_less_often()
