namespace OrderNest.Api.Models;

public record OrderLine(string Product, int Quantity, decimal UnitPrice);

public record Order(int Id, string Customer, IReadOnlyList<OrderLine> Lines, string? Coupon);

public record NewOrder(string? Customer, IReadOnlyList<OrderLine> Lines, string? Coupon);
