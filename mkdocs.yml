site_name: rampfire
site_dir: build/site
use_directory_urls: false
theme:
  name: readthedocs
  # It would be fetched from another site, and the manual should work offline.
  highlightjs: false
hooks:
  - docs/mkdocs_hooks.py
exclude_docs: |
  *.py
  __pycache__/
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - README.md
  - tutorial.md
  - Recipes:
      - recipes/README.md
      - recipes/character-pack.md
      - recipes/tiled-map.md
      - recipes/tcod-game.md
      - recipes/arcade-game.md
      - recipes/esper-process.md
      - recipes/health-bar.md
      - recipes/sound.md
      - recipes/camera.md
      - recipes/saving.md
      - shipping.md
  - Topics:
      - stage.md
      - your-game.md
      - effects.md
      - looks.md
      - figures.md
      - timeline.md
      - spells.md
      - maps.md
      - light.md
      - autotiles.md
      - tiled.md
      - glyphs.md
      - transitions.md
      - widgets.md
      - your-art.md
      - ramps.md
  - Tools:
      - studio.md
      - command-line.md
      - testing.md
      - game.md
  - To look up:
      - reference.md
      - glossary.md
      - gallery.md
      - limits.md
  - Inside:
      - architecture.md
      - performance.md

not_in_nav: |
  /reference/*.md
