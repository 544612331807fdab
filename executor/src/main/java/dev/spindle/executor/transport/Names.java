package dev.spindle.executor.transport;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.proto.Block;
import dev.spindle.proto.Endpoint;

/** The names of nodes and blocks, to and from the wire. */
public final class Names {
  private Names() {}

  public static Endpoint toWire(NodeId node) {
    return Endpoint.newBuilder().setHost(node.host()).setPort(node.port()).build();
  }

  public static Block toWire(BlockId block) {
    Block.Kind kind =
        switch (block.kind()) {
          case RDD -> Block.Kind.RDD;
          case BROADCAST -> Block.Kind.BROADCAST;
          case FILE -> Block.Kind.FILE;
          case RESULT -> Block.Kind.RESULT;
        };
    return Block.newBuilder().setKind(kind).setOwner(block.owner()).setIndex(block.index()).build();
  }

  public static NodeId fromWire(Endpoint node) {
    return new NodeId(node.getHost(), node.getPort());
  }

  public static BlockId fromWire(Block block) {
    return new BlockId(
        BlockId.Kind.valueOf(block.getKind().name()), block.getOwner(), block.getIndex());
  }
}
