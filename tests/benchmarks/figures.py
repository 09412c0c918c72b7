def values(figures, what):
    return [figure.value for figure in figures if figure.what == what]
