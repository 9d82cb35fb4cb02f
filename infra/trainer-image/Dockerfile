FROM public.ecr.aws/lambda/nodejs:24 AS tensorflow
# The install script downloads libtensorflow, and compiles the binding when it finds none ready made.
RUN dnf install -y gcc-c++ make python3
WORKDIR /tensorflow
COPY tensorflow/ ./
RUN npm ci

FROM public.ecr.aws/lambda/nodejs:24
ENV TF_CPP_MIN_LOG_LEVEL=2
COPY --from=tensorflow /tensorflow/node_modules ${LAMBDA_TASK_ROOT}/node_modules
COPY . ${LAMBDA_TASK_ROOT}
# A binding that does not load stops the deployment, and not a training run weeks later.
RUN node -e 'require("@tensorflow/tfjs-node")'
CMD ["index.train"]
