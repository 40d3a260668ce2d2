#!/bin/bash
# A task for each file in dumps/. Submit with: sbatch --array=0-$(($(ls dumps | wc -l) - 1)) array.sbatch
# Then: emojikit train-w2v tokens/ -o en.w2v, and give `compare` each file in funnels/ with --funnel.
#SBATCH --cpus-per-task=2
#SBATCH --mem=2G
#SBATCH --time=4:00:00
set -euo pipefail

files=(dumps/*)
file=${files[$SLURM_ARRAY_TASK_ID]}
name=$(basename "$file")

# An output is whole or absent, so submitting again does only what a time limit cut off.
[[ -e tokens/$name.jsonl.zst && -e funnels/$name.json ]] && exit
emojikit filter "$file" --lang en --tokenize --funnel "funnels/$name.json" -o "tokens/$name.jsonl.zst"
