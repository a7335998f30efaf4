- insert:
    - id: inlay
      name: inlay-widget
    - id: inlay-model
      name: inlay-widget/model
