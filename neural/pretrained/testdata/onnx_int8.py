"""Times ONNX Runtime's dynamic int8 on a network of roberta-base's shape, for the benchmark of package pretrained.

The weights are random, and the operators are the fused ones that ONNX Runtime has for a quantized BERT. There are no
embeddings. Each line of input is a request in JSON with a number of pieces, and gets processor seconds in reply.
"""

import json
import sys
import time

import numpy as np
import onnxruntime
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

LAYERS, HEADS, WIDTH, INNER = 12, 12, 768, 3072
FUSED = "com.microsoft"
random = np.random.default_rng(1)


def network() -> ModelProto:
    nodes: list[NodeProto] = []
    tensors: list[TensorProto] = []

    def constant(values: np.ndarray) -> str:
        tensors.append(numpy_helper.from_array(values, f"constant{len(tensors)}"))
        return str(tensors[-1].name)

    def floats(value: float, *shape: int) -> str:
        return constant(np.full(shape, value, np.float32))

    def weights(rows: int, cols: int) -> str:
        return constant(random.integers(-63, 64, (rows, cols), np.int8))

    def node(kind: str, *inputs: str, num_heads: int | None = None) -> str:
        nodes.append(helper.make_node(kind, inputs, [f"node{len(nodes)}"], domain=FUSED, num_heads=num_heads))
        return str(nodes[-1].output[0])

    def linear(x: str, rows: int, cols: int) -> str:
        return node("DynamicQuantizeMatMul", x, weights(rows, cols), floats(1e-3), "", floats(0.1, cols))

    def add_and_norm(x: str, change: str) -> str:
        return node("SkipLayerNormalization", x, change, floats(1, WIDTH), floats(0.1, WIDTH))

    x = "states"
    for _ in range(LAYERS):
        rounded, scale, zero = parts = [x + part for part in ("rounded", "scale", "zero")]
        nodes.append(helper.make_node("DynamicQuantizeLinear", [x], parts))
        inputs = rounded, weights(WIDTH, 3 * WIDTH), floats(0.1, 3 * WIDTH), scale, floats(1e-3), "", zero
        x = add_and_norm(x, linear(node("QAttention", *inputs, num_heads=HEADS), WIDTH, WIDTH))
        x = add_and_norm(x, linear(node("Gelu", linear(x, WIDTH, INNER)), INNER, WIDTH))
    first, last = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "n", WIDTH]) for name in ("states", x))
    graph = helper.make_graph(nodes, "encoder", [first], [last], tensors)
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
    return helper.make_model(graph, opset_imports=versions, ir_version=8)


def main() -> None:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(network().SerializeToString(), options, ["CPUExecutionProvider"])
    for line in sys.stdin:
        states = random.standard_normal((1, json.loads(line)["argument"], WIDTH), np.float32)
        start = time.process_time()
        session.run(None, {"states": states})
        print(time.process_time() - start, flush=True)


if __name__ == "__main__":
    main()
