"""Every target by name. A parser's own target calls it directly, so that a run is cheap."""

from tests.fuzz.cell_targets import CELL_TARGETS
from tests.fuzz.engine_targets import ENGINE_TARGETS
from tests.fuzz.file_targets import FILE_TARGETS
from tests.fuzz.reader_targets import READER_TARGETS
from tests.fuzz.settings_targets import SETTINGS_TARGETS
from tests.fuzz.sheet_xml_targets import SHEET_XML_TARGETS

PARSER_TARGETS = SETTINGS_TARGETS | READER_TARGETS | SHEET_XML_TARGETS | CELL_TARGETS
ALL_TARGETS = PARSER_TARGETS | FILE_TARGETS | ENGINE_TARGETS
