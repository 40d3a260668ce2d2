"""Course forums: threads, passages, answers, topics, ranking, alerts and fetching."""
