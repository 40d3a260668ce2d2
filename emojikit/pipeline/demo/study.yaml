# Both of emojikit's studies, on a synthetic sample. Copy this file to start your own.
# Each step is a command, with that command's options. Paths are relative to this file.
steps:
  - for_each:
      us: {lang: en, country: US}
      uk: {lang: en, country: GB}
      ca: {lang: en, country: CA}
      cn: {lang: zh, country: CN}
      jp: {lang: ja, country: JP}
    steps:
      - filter:
          posts: synthetic/$name/
          lang: $lang
          country: $country
          since: 2024
          tokenize: true
          funnel: work/$name.funnel.json
          output: work/$name.tokens/  # a folder gets a file for each input file
      - train-w2v:
          posts: work/$name.tokens/
          runs: 2  # enough for the demo; the default is 5
          output: work/$name.w2v
      - liwc-project:
          embeddings: work/$name.w2v
          output: work/$name.liwc

  # Which emoji do three countries use differently? This needs only their posts.
  - compare:
      inputs: [work/us.tokens/, work/uk.tokens/, work/ca.tokens/]
      output: countries
  - report:
      source: countries
      title: Three synthetic countries
      output: countries.html
  - profile:
      emoji: 💀
      posts: [work/us.tokens/, work/uk.tokens/, work/ca.tokens/]
      by: country
      output: skull.html

  # The cultures paper's figures, across three languages. These need word vectors.
  - compare:
      inputs: [work/us.liwc, work/uk.liwc, work/ca.liwc, work/cn.liwc, work/jp.liwc]
      posts: [work/us.tokens/, work/uk.tokens/, work/ca.tokens/, work/cn.tokens/, work/jp.tokens/]
      group: {West: [us, uk, ca], East: [cn, jp]}
      funnel: work/*.funnel.json
      output: east-west
  - report:
      source: east-west
      title: Five synthetic countries
      output: east-west.html

  # What are students stuck on, in a forum where nobody tags? This needs no training.
  - report:
      source: synthetic/discussions.jsonl
      reading: synthetic/membranes.html
      examples: 3  # the teaching team's own page, which quotes posts
      title: A synthetic biology course
      output: dashboard.html

  # The forum paper: learn from the tags that students chose, and label the posts that have none.
  - train-classifier:
      posts: synthetic/forum.jsonl
      labels-from: hashtags
      output: affect
  - cluster:
      model: affect
      n-groups: 8
      output: groups.yaml
  - train-classifier:
      posts: synthetic/forum.jsonl
      labels-from: hashtags
      groups: groups.yaml
      output: grouped
  - predict:
      model: grouped
      posts: [synthetic/forum.jsonl, synthetic/forum-new.jsonl]
      output: predicted.jsonl
  - report:
      source: predicted.jsonl
      reading: synthetic/membranes.html
      title: A synthetic reading, with tags
      output: tags.html
