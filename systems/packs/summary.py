"""Puts a pack into plain words."""

from rampfire.systems.packs.manifest import Manifest


def summary(manifest: Manifest) -> str:
    """The text of `summary.txt`: how exact each variant is, what was left out, and the texture memory saved."""
    variants = [variant for family in manifest.families for variant in family.variants]
    width = max(len(variant.name) for variant in variants)
    lines = []
    for family in manifest.families:
        lines.append(family.sheet)
        for variant in family.variants:
            if variant.ramp is None:
                outcome = "kept in color: it has no family"
            elif variant.verdict == "exact":
                outcome = "exact"
            else:
                outcome = f"not exact: mean error {variant.mean_error:.2f}, largest {variant.max_error}"
            lines.append(f"  {variant.name:{width}}  {outcome}")
    lines += [f"Left out {name}: {reason}" for name, reason in manifest.left_out.items()]

    inexact = [variant for variant in variants if variant.verdict != "exact"]
    lines.append(f"\nImages: {len(variants)}. Sheets: {len(manifest.families)}. Exact: {len(variants) - len(inexact)}.")
    if inexact:
        lines.append(
            f"Not exact: {len(inexact)}, whose families have more than 256 combinations of colors. Their largest "
            f"error is {max(variant.max_error for variant in inexact)} of 255; the pictures in compare/ show where."
        )
    before = sum(family.bytes_before for family in manifest.families)
    after = sum(family.bytes_after for family in manifest.families)
    change = f"{abs(before - after) / before:.0%} {'saved' if after <= before else 'more, as a ramp takes 1 KiB'}"
    lines.append(f"Texture memory: {before / 1024:,.0f} KiB before, {after / 1024:,.0f} KiB after: {change}.")
    return "\n".join(lines) + "\n"
