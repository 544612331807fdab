package dev.spindle.yarn.allocation;

import java.util.List;

/**
 * A request for one container. Grants are matched by id, because YARN rounds sizes.
 *
 * @param hosts where it would best be, or empty for anywhere
 */
public record Ask(long id, ContainerSize size, List<String> hosts) {}
