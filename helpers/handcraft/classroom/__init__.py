"""Marking students' notebooks, and making a folder of lessons to give to them (`handout`).

`handcraft mark` goes through the modules in this order:

1. `assignments` says which exercises are set.
2. `submissions` finds each student's files. `platforms` reads the names in a download, and
   `notebooks` takes the code out of a file.
3. `marking` gives each file to `kernels`, which starts a new Python and watches it. In that Python,
   `notebook_run` runs the code and judges the functions.
4. `marks` and `feedback` report the result. `gradebook` fills in a platform's sheet, in the rows
   that `matching` is sure of. They write through `sheets` and `files`.
"""

__all__: list[str] = []
