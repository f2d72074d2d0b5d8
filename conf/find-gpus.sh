#!/bin/sh
# Tells Spark which GPUs this worker or container has, by their indices.
set -eu

if ! indices=$(nvidia-smi --query-gpu=index --format=csv,noheader) || [ -z "$indices" ]; then
  echo "nvidia-smi lists no GPU here. Install NVIDIA's driver, or use conf/cpu.properties." >&2
  exit 1
fi

# nvidia-smi ignores CUDA_VISIBLE_DEVICES, but an executor can use only what that lists.
addresses=
for gpu in $(echo "${CUDA_VISIBLE_DEVICES-$indices}" | tr ',' ' '); do
  addresses="${addresses:+$addresses, }\"$gpu\""
done
printf '{"name": "gpu", "addresses": [%s]}\n' "$addresses"
