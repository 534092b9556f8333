"""Times every command as a whole process, and every tool and page on a warm server, through stdio and HTTP.

python -m ds_eval.interface_times LIBRARY_FOLDER...
"""
