"""What the file dialogs offer."""

from workbench.files.archives import LIST_SUFFIXES
from workbench.project.project import SUFFIX

JOB_SUFFIX = ".toml"
_LISTS = " ".join(f"*{suffix}" for suffix in (*LIST_SUFFIXES, ".zip", ".gz"))

LIST_FILTER = f"Lists ({_LISTS});;All files (*)"
ANY_FILTER = f"Lists, projects and jobs ({_LISTS} *{SUFFIX} *{JOB_SUFFIX});;All files (*)"
PROJECT_FILTER = f"Projects (*{SUFFIX})"
JOB_FILTER = f"Jobs (*{JOB_SUFFIX})"
