# Guntuku, Li, Tay and Ungar (2019), step for step. Bring the posts, and your licensed dictionaries.
steps:
  - for_each:
      us: {posts: twitter/, lang: en, country: US}
      uk: {posts: twitter/, lang: en, country: GB}
      canada: {posts: twitter/, lang: en, country: CA}
      japan: {posts: twitter/, lang: ja, country: JP}
      china: {posts: weibo/, lang: zh, country: CN}
    steps:
      - filter:
          posts: $posts
          since: 2014
          until: 2014
          lang: $lang
          country: $country
          preset: paper
          funnel: work/$name.funnel.json
          output: work/$name.posts/
      - tokenize:
          posts: work/$name.posts/
          preset: paper
          output: work/$name.tokens/
      - train-w2v:
          posts: work/$name.tokens/
          preset: paper
          output: work/$name.w2v
      - liwc-project:
          embeddings: work/$name.w2v
          lexicon: LIWC-$lang.dic
          preset: paper
          output: work/$name.liwc
  - compare:
      projections: [work/us.liwc, work/uk.liwc, work/canada.liwc, work/japan.liwc, work/china.liwc]
      group: {West: [us, uk, canada], East: [japan, china]}
      funnel: work/*.funnel.json
      preset: paper
      output: east-west
  - report:
      source: east-west
      output: east-west.html
