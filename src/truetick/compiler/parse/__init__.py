"""Stage 1: source files in, a `Program` out.

Modules and classes become tables of what each name means. A function's body is rewritten, when it
is first needed, into the few node kinds of `tree`, with every name resolved.
"""
