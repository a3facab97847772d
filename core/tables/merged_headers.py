"""Column names from a header of several rows, whose group names span several columns."""

from collections.abc import Sequence


def merge_header_rows(
    header_rows: Sequence[Sequence[str]], name_row_index: int, has_data: Sequence[bool]
) -> list[str]:
    """Return one name per column.

    The row at ``name_row_index`` gives the names. If they repeat or leave a column unnamed,
    each name is joined with the groups above it.

    >>> merge_header_rows([["", "2019", "", "2020", ""], ["city", *"MFMF"]], 1, [True] * 5)
    ['city', '2019 M', '2019 F', '2020 M', '2020 F']
    """
    names = header_rows[name_row_index]
    columns = list(zip(*header_rows, strict=True))
    used_names = [name for name, is_used in zip(names, has_data, strict=True) if is_used]
    named = [name for name in used_names if name]
    is_group_row = name_row_index < len(header_rows) - 1 and not all(used_names[1:])
    if len(set(named)) == len(named) and not is_group_row:
        return [
            name or next(filter(None, reversed(cells)), "")
            for name, cells in zip(names, columns, strict=True)
        ]
    merged = []
    groups = [""] * len(header_rows)
    for cells in columns:
        levels = [level for level, cell in enumerate(cells) if cell]
        if levels:
            groups[levels[0] :] = cells[levels[0] :]
        merged.append(" ".join(dict.fromkeys(filter(None, groups))) if levels else "")
    return merged
