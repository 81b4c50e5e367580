# For an Atlas server:  docker build --target npu --build-arg CANN_TAG=<tag> -t ascend-aclnn .
# For CI, with no NPU:  docker build --target ci -t ascend-aclnn-ci .
# docs/installation.md has the flags for running them.
ARG CANN_IMAGE=ascendai/cann
ARG CANN_TAG=8.1.rc1-910b-ubuntu22.04-py3.10

FROM ${CANN_IMAGE}:${CANN_TAG} AS npu
COPY . /opt/ascend-aclnn
# CANN 8's own tools need NumPy 1.x. The image's entry point sources set_env.sh.
RUN python3 -m pip install --no-cache-dir /opt/ascend-aclnn "numpy<2"
WORKDIR /opt/ascend-aclnn
CMD ["ascend-aclnn", "info"]

FROM python:3.11-slim AS ci
RUN apt-get update \
    && apt-get install --yes --no-install-recommends g++ \
    && rm -rf /var/lib/apt/lists/*
COPY . /opt/ascend-aclnn
RUN python3 -m pip install --no-cache-dir "/opt/ascend-aclnn[test-core]"
WORKDIR /opt/ascend-aclnn
CMD ["python3", "examples/quickstart.py"]
