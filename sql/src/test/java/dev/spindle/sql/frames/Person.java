package dev.spindle.sql.frames;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A bean with properties of most kinds. */
public class Person implements Serializable {
  private static final long serialVersionUID = 1;

  private String name;
  private int age;
  private boolean active;
  private BigDecimal balance;
  private LocalDate born;
  private DayOfWeek rest;
  private List<Home> homes;
  private Map<String, Long> counts;
  private double[] scores;

  /** A bean inside another. */
  public static class Home implements Serializable {
    private static final long serialVersionUID = 1;

    private String city;
    private Long zip;

    public String getCity() {
      return city;
    }

    public void setCity(String city) {
      this.city = city;
    }

    public Long getZip() {
      return zip;
    }

    public void setZip(Long zip) {
      this.zip = zip;
    }

    @Override
    public String toString() {
      return city + "/" + zip;
    }
  }

  static Person of(String name, int age) {
    Home home = new Home();
    home.city = "Oslo";
    Person person = new Person();
    person.name = name;
    person.age = age;
    person.balance = new BigDecimal("1.5");
    person.born = LocalDate.of(2000 - age, 2, 3);
    person.rest = DayOfWeek.SUNDAY;
    person.homes = List.of(home);
    person.counts = Map.of("x", 1L);
    person.scores = new double[] {0.5, age};
    return person;
  }

  public String getName() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }

  public int getAge() {
    return age;
  }

  public void setAge(int age) {
    this.age = age;
  }

  public boolean isActive() {
    return active;
  }

  public void setActive(boolean active) {
    this.active = active;
  }

  public BigDecimal getBalance() {
    return balance;
  }

  public void setBalance(BigDecimal balance) {
    this.balance = balance;
  }

  public LocalDate getBorn() {
    return born;
  }

  public void setBorn(LocalDate born) {
    this.born = born;
  }

  public DayOfWeek getRest() {
    return rest;
  }

  public void setRest(DayOfWeek rest) {
    this.rest = rest;
  }

  public List<Home> getHomes() {
    return homes;
  }

  public void setHomes(List<Home> homes) {
    this.homes = homes;
  }

  public Map<String, Long> getCounts() {
    return counts;
  }

  public void setCounts(Map<String, Long> counts) {
    this.counts = counts;
  }

  public double[] getScores() {
    return scores;
  }

  public void setScores(double[] scores) {
    this.scores = scores;
  }

  @Override
  public String toString() {
    return Arrays.asList(
            name, age, active, balance, born, rest, homes, counts, Arrays.toString(scores))
        .toString();
  }
}
