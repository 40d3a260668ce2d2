# Blobstein et al. (2022), step for step. Its posts are not public: bring your own Nota Bene
# exports, and the text to pre-train on. It needs the `neural` extra, and days without a GPU.
steps:
  - stats:
      posts: forum/
      preset: paper
      output: tags.json
  - train-classifier:
      posts: forum/
      model: bilstm
      pretrain-on: [textbook.txt, past-posts/]
      preset: paper
      output: bilstm-model
  - train-classifier:
      posts: forum/
      pretrain-on: [textbook.txt, past-posts/]
      preset: paper
      output: bert-model
  - evaluate:
      posts: bert-model
      against: bilstm-model
      output: bert-against-bilstm.json
  - cluster:
      model: bert-model
      preset: paper
      output: groups.yaml
  - train-classifier:
      posts: forum/
      pretrain-on: [textbook.txt, past-posts/]
      groups: groups.yaml
      preset: paper
      output: grouped-model
  - report:
      source: grouped-model
      against: bert-model
      output: model.html
