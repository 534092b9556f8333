import sys
from pathlib import Path

from ds_eval.interface_times.measuring import measure
from ds_eval.tables import table

measured = {"/".join(Path(folder).parts[-2:]): measure(Path(folder).resolve()) for folder in sys.argv[1:]}
names = next(iter(measured.values()))
print(table("Time", {name: {library: times[name] for library, times in measured.items()} for name in names}))
