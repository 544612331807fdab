/**
 * Kerberos: who a JVM acts as, and the delegation tokens that stand in for a ticket in containers.
 *
 * <p>The submitter fetches the first tokens, and YARN hands them on. With a keytab the driver then
 * fetches new ones for as long as it runs, and sends them over the connections that it has anyway.
 */
@NullMarked
package dev.spindle.yarn.security;

import org.jspecify.annotations.NullMarked;
