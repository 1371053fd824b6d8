site_name: dicekit
site_description: Dice games in typed, pure Python
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      primary: green
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: green
exclude_docs: |
  *.py
  __pycache__/
validation:
  omitted_files: warn
  anchors: warn
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [docs/fence_examples.py]
            filters: ["!^_"]
            heading_level: 3
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_attribute_values: false
            show_if_no_docstring: true
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false
nav:
  - index.md
  - tutorial.md
  - first-game.md
  - examples.md
  - Write rules:
      - own-game.md
      - how-to/dice.md
      - how-to/house-rules.md
      - how-to/goals.md
      - how-to/everyone-acts.md
      - how-to/cards.md
      - how-to/secrets.md
  - Put them on screen:
      - how-to/command.md
      - how-to/boards.md
      - how-to/serve.md
      - how-to/host.md
      - how-to/score-pad.md
  - Play well:
      - how-to/solve.md
      - how-to/self-play.md
      - how-to/bots.md
      - how-to/balance.md
      - how-to/study.md
      - how-to/learn.md
  - The built-in games:
      - rules/five-dice.md
      - rules/gdice.md
      - rules/farkle.md
      - rules/strategy.md
  - Reference:
      - reference/api.md
      - reference/typed-moves.md
      - reference/errors.md
      - reference/save-format.md
      - reference/seeded-dice.md
      - reference/limits.md
      - reference/promises.md
      - reference/figures.md
  - The project:
      - architecture.md
      - contributing.md
